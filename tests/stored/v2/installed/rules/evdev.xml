<?xml version="1.0" encoding="UTF-8"?>
<xkbConfigRegistry version="1.1">
<layoutList>
<layout><configItem><name>kbopt-small</name><shortDescription>fa</shortDescription><description>Persian (kbopt-small)</description><languageList><iso639Id>fas</iso639Id></languageList></configItem></layout>
</layoutList>
</xkbConfigRegistry>
