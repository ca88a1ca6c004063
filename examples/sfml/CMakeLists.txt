# This example is a separate CMake project, which finds an installed Bestiary.
cmake_minimum_required(VERSION 3.25)
project(OwnLoop LANGUAGES CXX)

if(NOT TARGET Bestiary::Windowless)
    find_package(Bestiary REQUIRED COMPONENTS Windowless)
endif()
find_package(SFML 2.5 REQUIRED COMPONENTS audio graphics)

add_executable(own_loop main.cpp)
target_link_libraries(own_loop PRIVATE Bestiary::Windowless sfml-audio sfml-graphics)
