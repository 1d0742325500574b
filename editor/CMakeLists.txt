sandtable_module(editor/document USES core_formats core_sim LIBRARIES Qt6::Svg resources)
