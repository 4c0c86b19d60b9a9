cmake_minimum_required(VERSION 3.15)
project(volume C)

find_package(OpenCL REQUIRED)
add_executable(volume volume.c)
target_link_libraries(volume OpenCL::OpenCL)

# The program reads its kernels from its working folder. On the web, that is Emscripten's file system.
foreach(file volume.cl camera.h)
  if(EMSCRIPTEN)
    target_link_options(volume PRIVATE "--embed-file=${CMAKE_CURRENT_SOURCE_DIR}/${file}@${file}")
  else()
    configure_file(${file} ${file} COPYONLY)
  endif()
endforeach()

if(EMSCRIPTEN)
  configure_file(index.html index.html COPYONLY)
endif()
