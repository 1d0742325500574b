sandtable_module(editor/document USES core_formats core_sim LIBRARIES Qt6::Svg resources)
sandtable_module(editor/play USES editor_document LIBRARIES Qt6::Multimedia)
sandtable_module(editor/canvas USES editor_play LIBRARIES Qt6::OpenGL Qt6::OpenGLWidgets)
sandtable_module(editor/tools USES editor_canvas)
