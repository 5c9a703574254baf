<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tiles" tilewidth="16" tileheight="16" tilecount="12" columns="6">
 <image source="tiles.png" width="96" height="32"/>
 <tile id="0" type="Solid"/>
 <tile id="1" type="Solid"/>
 <tile id="2" type="OneWay"/>
 <tile id="3" type="Ice">
  <properties>
   <property name="friction" type="float" value="0.1"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="4" type="Spring">
  <properties>
   <property name="bounce" type="float" value="660"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="5" type="Crate">
  <properties>
   <property name="breakable" type="bool" value="true"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="11" type="Hazard"/>
</tileset>
