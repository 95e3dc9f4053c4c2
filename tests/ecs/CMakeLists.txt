if(EnTT_FOUND)
  cairn_add_tests(ecs EnTT::EnTT)
endif()
