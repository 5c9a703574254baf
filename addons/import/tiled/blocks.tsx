<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="blocks" tilewidth="16" tileheight="16" tilecount="24" columns="6">
 <image source="blocks.png" width="96" height="64"/>
 <tile id="0" type="Solid"/>
 <tile id="1" type="OneWay"/>
 <tile id="2" type="SlopeUp"/>
 <tile id="3" type="SlopeDown"/>
 <tile id="4" type="Ladder"/>
 <tile id="5" type="Hazard"/>
 <tile id="6" type="OneWaySlopeUp"/>
 <tile id="7" type="OneWaySlopeDown"/>
 <tile id="8" type="SlopeUpLow"/>
 <tile id="9" type="SlopeUpHigh"/>
 <tile id="10" type="SlopeDownHigh"/>
 <tile id="11" type="SlopeDownLow"/>
 <tile id="12" type="OneWaySlopeUpLow"/>
 <tile id="13" type="OneWaySlopeUpHigh"/>
 <tile id="14" type="OneWaySlopeDownHigh"/>
 <tile id="15" type="OneWaySlopeDownLow"/>
 <tile id="16" type="Ice">
  <properties>
   <property name="solid" type="bool" value="true"/>
   <property name="surface.friction" type="float" value="0.1"/>
  </properties>
 </tile>
 <tile id="17" type="Spring">
  <properties>
   <property name="solid" type="bool" value="true"/>
   <property name="surface.bounce" type="float" value="600"/>
  </properties>
 </tile>
 <tile id="18" type="Conveyor">
  <properties>
   <property name="solid" type="bool" value="true"/>
   <property name="surface.belt" type="float" value="-90"/>
  </properties>
 </tile>
 <tile id="19" type="Conveyor">
  <properties>
   <property name="solid" type="bool" value="true"/>
   <property name="surface.belt" type="float" value="90"/>
  </properties>
 </tile>
 <tile id="20" type="Solid">
  <objectgroup draworder="index">
   <object id="1" x="0" y="8" width="16" height="8"/>
  </objectgroup>
 </tile>
 <tile id="21" type="Hazard">
  <objectgroup draworder="index">
   <object id="1" x="0" y="10" width="16" height="6"/>
  </objectgroup>
 </tile>
 <tile id="22" type="Checkpoint"/>
 <tile id="23" type="Goal"/>
</tileset>
