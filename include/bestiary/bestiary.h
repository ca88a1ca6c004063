/// Includes every public header of Bestiary.
///
/// A game's files are baked (bake.h) into constant `Content`. A `World` simulates that content one tick at a time
/// (world.h), and `build_draw_list` describes the world's picture to a renderer (draw.h). `play` does all of this in a
/// window (play.h).
#pragma once

#include <bestiary/bake.h>
#include <bestiary/creature.h>
#include <bestiary/draw.h>
#include <bestiary/play.h>
#include <bestiary/png.h>
#include <bestiary/program.h>
#include <bestiary/recording.h>
#include <bestiary/renderer.h>
#include <bestiary/save.h>
#include <bestiary/threads.h>
#include <bestiary/tools/art.h>
#include <bestiary/tools/exhibit_file.h>
#include <bestiary/tools/export.h>
#include <bestiary/tools/gif.h>
#include <bestiary/tools/map.h>
#include <bestiary/tools/output.h>
#include <bestiary/tools/playable.h>
#include <bestiary/tools/reachable.h>
#include <bestiary/tools/scenario.h>
#include <bestiary/tools/spelling.h>
#include <bestiary/tools/starter.h>
#include <bestiary/tools/timeline.h>
#include <bestiary/tools/viewer.h>
#include <bestiary/tools/workbench.h>
#include <bestiary/version.h>
#include <bestiary/world.h>
