<?xml version="1.0" encoding="UTF-8"?>
<TextureAtlas imagePath="page.png">
  <SubTexture name="run0010" x="0" y="0" width="3" height="2" frameX="-1" frameY="-3" frameWidth="8" frameHeight="6" pivotX="2" pivotY="3"/>
  <SubTexture name="run0002" x="4.0" y="0" width="2" height="3" rotated="true" frameX="-1" frameY="-3" frameWidth="8" frameHeight="6"/>
  <SubTexture name="idle" x="0" y="4" width="8" height="6" frameWidth="0" frameHeight="0"/>
</TextureAtlas>
