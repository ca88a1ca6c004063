/// All of Bestiary. A game goes from files (bake.h) to `Content`, is played by a `World`, and reaches the screen as a
/// `DrawList`; play.h joins those for you.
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
#include <bestiary/tools/workbench.h>
#include <bestiary/world.h>
