<tileset name="sheet" tilewidth="16" tileheight="16" objectalignment="center">
 <image source="sheet.png" width="64" height="32"/>
 <tile id="1" type="rock"><properties><property name="blocking" type="bool" value="true"/></properties></tile>
</tileset>
