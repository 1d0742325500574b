add_library(resources OBJECT)
set_target_properties(resources PROPERTIES UNITY_BUILD OFF)
# Object files, since a linker would drop them from an archive: nothing calls them by name.
target_link_libraries(resources PUBLIC Qt6::Core INTERFACE $<TARGET_OBJECTS:resources>)

# One bundle for each kind of file, so that editing an example does not recompile the sounds.
foreach(kind sandtable svg wav qss txt)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.${kind})
  if(files)
    qt_add_resources(resources ${kind}_files PREFIX / FILES ${files})
  endif()
endforeach()
