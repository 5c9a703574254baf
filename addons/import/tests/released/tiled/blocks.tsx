<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="blocks" tilewidth="16" tileheight="16" tilecount="6" columns="6">
 <image source="blocks.png" width="96" height="16"/>
 <tile id="0" type="Solid"/>
 <tile id="1" type="OneWay"/>
 <tile id="2" type="SlopeUp"/>
 <tile id="3" type="SlopeDown"/>
 <tile id="4" type="Ladder"/>
 <tile id="5" type="Hazard"/>
</tileset>
