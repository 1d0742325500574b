sandtable_module(core/level LIBRARIES muparser::muparser)
sandtable_module(core/formats USES core_level LIBRARIES nlohmann_json::nlohmann_json
                 pugixml::pugixml ZLIB::ZLIB PkgConfig::zstd PkgConfig::base64 PkgConfig::xxhash)
sandtable_module(core/sim USES core_level LIBRARIES hwy::hwy TBB::tbb PkgConfig::xxhash)
sandtable_module(core/replay USES core_sim core_formats)
sandtable_module(core/analysis USES core_replay)
sandtable_module(core/embed USES core_sim core_formats)
