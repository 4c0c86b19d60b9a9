# Makes find_package(OpenCL) find texelcl. jspi.cmake and asyncify.cmake include it, after they have set the linker's flags.

if(NOT EMSCRIPTEN)
  message(FATAL_ERROR "texelcl's OpenCL library is for Emscripten: configure with 'emcmake cmake'")
endif()

set(OpenCL_LIBRARY "${CMAKE_CURRENT_LIST_DIR}/libOpenCL.a" CACHE FILEPATH "An empty archive: the functions come by --js-library")
include_directories(SYSTEM "${CMAKE_CURRENT_LIST_DIR}/include")

# Khronos's headers suit any target. They are copied, since the system's other headers beside them do not.
if(NOT OpenCL_INCLUDE_DIR)
  find_path(TEXELCL_SYSTEM_HEADERS CL/cl.h PATHS /usr/include /usr/local/include /opt/homebrew/include NO_CMAKE_FIND_ROOT_PATH)
  if(NOT TEXELCL_SYSTEM_HEADERS)
    message(FATAL_ERROR "Khronos's headers were not found: install opencl-headers, or add -DOpenCL_INCLUDE_DIR=FOLDER")
  endif()
  file(COPY "${TEXELCL_SYSTEM_HEADERS}/CL/" DESTINATION "${CMAKE_BINARY_DIR}/opencl-headers/CL")
  set(OpenCL_INCLUDE_DIR "${CMAKE_BINARY_DIR}/opencl-headers" CACHE PATH "The folder that holds CL/cl.h" FORCE)
endif()
