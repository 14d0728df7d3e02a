<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="tiles" tilewidth="32" tileheight="40" tilecount="24" columns="8">
 <image source="tiles.png" width="256" height="120"/>
 <tile id="0" type="earth"/>
 <tile id="1" type="earth"/>
 <tile id="2" type="earth"/>
 <tile id="3" type="earth"/>
 <tile id="4" type="earth"/>
 <tile id="5" type="earth"/>
 <tile id="6" type="earth"/>
 <tile id="7" type="earth"/>
 <tile id="8" type="earth"/>
 <tile id="9" type="earth"/>
 <tile id="10" type="earth"/>
 <tile id="11" type="earth"/>
 <tile id="12" type="earth"/>
 <tile id="13" type="earth"/>
 <tile id="14" type="earth"/>
 <tile id="15" type="earth"/>
 <tile id="16" type="ledge"/>
 <tile id="17" type="ledge"/>
 <tile id="18" type="ledge"/>
 <tile id="19" type="ledge"/>
 <tile id="20" type="ledge"/>
 <tile id="21" type="ledge"/>
 <tile id="22" type="ledge"/>
 <tile id="23" type="ledge"/>
</tileset>
