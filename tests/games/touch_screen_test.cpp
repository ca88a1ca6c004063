// Lays out every screen and every HUD element of the sample games and the templates, for phones and a tablet.
#include "support/stage.h"
#include "support/touch_screens.h"

namespace bestiary::test {
namespace {

class OnTouchScreens : public testing::TestWithParam<const char*> {};

TEST_P(OnTouchScreens, EverythingIsReadableReachableAndClear) {
    Stage stage(open_game(std::string(SOURCE_DIR "/") + GetParam()).or_exit());
    stage.run(2);
    const Simulation& sim = simulation_of(stage.world);
    const Game& game = *sim.game;
    for (const TouchScreen& device : touch_screens) {
        SCOPED_TRACE(testing::Message() << device.size.width << " x " << device.size.height);
        const TouchLayouter layouter(sim, device, fit_viewport(game, device), {.players = {Device::touch}});
        for (std::size_t id = 0; id < game.interface.screens.size(); ++id) {
            const Screen& screen = game.interface.screens[id];
            const TouchLayout layout = layouter.screen({.offered = 0b111, .id = static_cast<ScreenId>(id)});
            EXPECT_EQ(faults_of(game, layout, device, screen.menu.empty()), "") << screen.name;
        }
        // Each hint is shown in turn, by taking its condition away.
        for (const Element& element : game.interface.hud) {
            const ExprId when = std::exchange(const_cast<Element&>(element).when, no_expr);
            const TouchLayout layout = layouter.hud();
            EXPECT_FALSE(layout.elements.empty());
            EXPECT_EQ(faults_of(game, layout, device, true), "");
            const_cast<Element&>(element).when = when;
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Samples, OnTouchScreens,
                         testing::Values("games/bomber", "games/cavern", "games/crypt", "games/horde", "games/hydra",
                                         "templates/first-person", "templates/grid", "templates/side", "templates/top",
                                         "templates/twin-stick"));

}  // namespace
}  // namespace bestiary::test
