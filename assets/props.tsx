<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="props" tilewidth="96" tileheight="96" tilecount="5" columns="5" objectalignment="bottom">
 <image source="props.png" width="480" height="96"/>
 <tile id="0" type="headstone"/>
 <tile id="1" type="cross"/>
 <tile id="2" type="pumpkin">
  <properties>
   <property name="light" type="color" value="#ff96460a"/>
   <property name="light_height" type="float" value="8"/>
  </properties>
 </tile>
 <tile id="3" type="lamp">
  <properties>
   <property name="light" type="color" value="#ffffaa3c"/>
   <property name="light_height" type="float" value="70"/>
  </properties>
 </tile>
 <tile id="4" type="crypt"/>
</tileset>
