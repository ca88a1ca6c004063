/// All of Bestiary. A game goes from files (bake.h) to `Content`, is played by a `World`, and reaches the screen as a
/// `DrawList`; play.h joins those for you.
#pragma once

#include <bestiary/art.h>
#include <bestiary/bake.h>
#include <bestiary/creature.h>
#include <bestiary/draw.h>
#include <bestiary/exhibit_file.h>
#include <bestiary/export.h>
#include <bestiary/gif.h>
#include <bestiary/map.h>
#include <bestiary/output.h>
#include <bestiary/play.h>
#include <bestiary/playable.h>
#include <bestiary/png.h>
#include <bestiary/program.h>
#include <bestiary/reachable.h>
#include <bestiary/recording.h>
#include <bestiary/renderer.h>
#include <bestiary/save.h>
#include <bestiary/scenario.h>
#include <bestiary/spelling.h>
#include <bestiary/starter.h>
#include <bestiary/threads.h>
#include <bestiary/timeline.h>
#include <bestiary/workbench.h>
#include <bestiary/world.h>
