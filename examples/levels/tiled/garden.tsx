<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.10.2" name="garden" tilewidth="16" tileheight="16" tilecount="120" columns="12">
 <image source="tiles.png" width="192" height="160"/>
 <tile id="8">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="9">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="16">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="17">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="18">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="19">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="28">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="29">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="30">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="31">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="40">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="41">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="42">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="43">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="52">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="53">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="54">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="55">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="60">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="60" duration="250"/>
   <frame tileid="63" duration="250"/>
   <frame tileid="66" duration="250"/>
   <frame tileid="69" duration="250"/>
  </animation>
 </tile>
 <tile id="61">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="61" duration="250"/>
   <frame tileid="64" duration="250"/>
   <frame tileid="67" duration="250"/>
   <frame tileid="70" duration="250"/>
  </animation>
 </tile>
 <tile id="62">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="62" duration="250"/>
   <frame tileid="65" duration="250"/>
   <frame tileid="68" duration="250"/>
   <frame tileid="71" duration="250"/>
  </animation>
 </tile>
 <tile id="72">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="72" duration="250"/>
   <frame tileid="75" duration="250"/>
   <frame tileid="78" duration="250"/>
   <frame tileid="81" duration="250"/>
  </animation>
 </tile>
 <tile id="73">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="73" duration="250"/>
   <frame tileid="76" duration="250"/>
   <frame tileid="79" duration="250"/>
   <frame tileid="82" duration="250"/>
  </animation>
 </tile>
 <tile id="74">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="74" duration="250"/>
   <frame tileid="77" duration="250"/>
   <frame tileid="80" duration="250"/>
   <frame tileid="83" duration="250"/>
  </animation>
 </tile>
 <tile id="84">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="84" duration="250"/>
   <frame tileid="87" duration="250"/>
   <frame tileid="90" duration="250"/>
   <frame tileid="93" duration="250"/>
  </animation>
 </tile>
 <tile id="85">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="85" duration="250"/>
   <frame tileid="88" duration="250"/>
   <frame tileid="91" duration="250"/>
   <frame tileid="94" duration="250"/>
  </animation>
 </tile>
 <tile id="86">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="86" duration="250"/>
   <frame tileid="89" duration="250"/>
   <frame tileid="92" duration="250"/>
   <frame tileid="95" duration="250"/>
  </animation>
 </tile>
</tileset>
