<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="stone" tilewidth="16" tileheight="16" tilecount="6" columns="6">
 <image source="stone.xpm" width="96" height="16"/>
 <tile id="1">
  <properties><property name="blocks" value="walk"/></properties>
 </tile>
 <tile id="2">
  <objectgroup><object id="1" x="0" y="0" width="16" height="16"/></objectgroup>
 </tile>
 <tile id="3">
  <objectgroup><object id="1" x="0" y="0" width="8" height="4"/></objectgroup>
 </tile>
 <tile id="4">
  <objectgroup><object id="1" x="4" y="4" width="8" height="8"><ellipse/></object></objectgroup>
 </tile>
 <tile id="5">
  <properties><property name="blocks" type="bool" value="false"/></properties>
 </tile>
</tileset>
