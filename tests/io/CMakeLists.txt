if(CAIRN_BUILD_TOOLS)
  cairn_add_tests(io cairn_io)
endif()
