<?xml version="1.0" encoding="UTF-8"?>
<xkbConfigRegistry version="1.1">
<layoutList>
<layout><configItem><name>kbopt-my-layout</name><shortDescription>fa</shortDescription><description>Persian (kbopt-my-layout)</description><languageList><iso639Id>fas</iso639Id></languageList></configItem></layout>
</layoutList>
</xkbConfigRegistry>
