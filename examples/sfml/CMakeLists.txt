# A project of its own, which finds an installed Bestiary.
cmake_minimum_required(VERSION 3.25)
project(OwnLoop LANGUAGES CXX)

if(NOT TARGET Bestiary::Windowless)
    find_package(Bestiary REQUIRED)
endif()
find_package(SFML 2.5 REQUIRED COMPONENTS graphics)

add_executable(own_loop main.cpp)
target_link_libraries(own_loop PRIVATE Bestiary::Windowless sfml-graphics)
