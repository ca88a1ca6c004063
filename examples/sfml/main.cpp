// usage: own_loop GAME
// Plays a game with its own main loop, and with SFML for the window, drawing and sound. It links no SDL.
// F5 saves the game to a file in the working directory, and F9 loads that file.
#include <array>
#include <list>
#include <map>

#include <SFML/Audio.hpp>
#include <SFML/Graphics.hpp>

#include <bestiary/bake.h>
#include <bestiary/draw.h>
#include <bestiary/save.h>
#include <bestiary/world.h>

using namespace bestiary;

namespace {

void read_keys(PlayerInput& player) {
    using Key = sf::Keyboard;
    for (const auto& [key, action] : {std::pair(Key::Left, Action::left),
                                      {Key::Right, Action::right},
                                      {Key::Up, Action::up},
                                      {Key::Down, Action::down},
                                      {Key::Space, Action::jump},
                                      {Key::X, Action::attack},
                                      {Key::Enter, Action::confirm},
                                      {Key::Escape, Action::pause}})
        Key::isKeyPressed(key) ? player.press(action) : player.release(action);
}

// Makes a texture for each page of the atlas, and then one of a white pixel for quads that have no picture.
std::vector<sf::Texture> textures_of(const Atlas& atlas) {
    std::vector<sf::Texture> textures(atlas.pages.size() + 1);
    const Image pixel({1, 1}, white);
    for (std::size_t i = 0; i < textures.size(); ++i) {
        const Image& page = i < atlas.pages.size() ? atlas.pages[i] : pixel;
        textures[i].create(page.width, page.height);
        textures[i].update(&page.pixels.front().r);
    }
    return textures;
}

// Draws the quads. To stay short, it leaves out hit flashes, light, grading and the first-person view.
void draw(const DrawList& list, const Atlas& atlas, const std::vector<sf::Texture>& textures,
          sf::RenderWindow& window) {
    using Mode = sf::BlendMode;
    // These are in the order of `Blend`. The atlas has premultiplied alpha.
    const std::array blends{Mode(Mode::One, Mode::OneMinusSrcAlpha), Mode(Mode::One, Mode::One),
                            Mode(Mode::DstColor, Mode::OneMinusSrcAlpha)};
    sf::Transform zoom;
    zoom.scale(list.zoom.factor, list.zoom.factor).translate(-list.zoom.corner.x, -list.zoom.corner.y);
    window.clear({list.background.r, list.background.g, list.background.b});
    for (const Quad& quad : list.quads) {
        sf::Sprite sprite(textures.back());
        if (quad.picture != PictureId::none) {
            const auto& [page, rect] = atlas.region(quad.picture);
            sprite = sf::Sprite(textures[page], {rect.x, rect.y, rect.width, rect.height});
        }
        sprite.setOrigin(quad.pivot.x, quad.pivot.y);
        sprite.setScale(quad.flip_x ? -quad.scale.x : quad.scale.x, quad.flip_y ? -quad.scale.y : quad.scale.y);
        sprite.setRotation(quad.rotation);
        sprite.setPosition(quad.at.x, quad.at.y);
        const auto [red, green, blue, alpha] = quad.tint;
        sprite.setColor(sf::Color(red, green, blue) * sf::Color(alpha, alpha, alpha, alpha));
        window.draw(sprite, {blends[static_cast<std::size_t>(quad.blend)],
                             quad.layer < interface_layer ? zoom : sf::Transform::Identity, nullptr, nullptr});
    }
}

// Plays a world's sound effects and music.
class Speakers {
public:
    explicit Speakers(const Content& content) {
        for (const auto& [name, bytes] : content.sounds()) buffers_[name].loadFromMemory(bytes.data(), bytes.size());
        music_.setLoop(true);
    }

    // Call this after each step.
    void update(const World& world) {
        effects_.remove_if([](const sf::Sound& effect) { return effect.getStatus() == sf::Sound::Stopped; });
        for (const Event& event : world.events()) {
            if (event.type != Event::Type::sound || effects_.size() == 32) continue;
            effects_.emplace_back(buffers_[event.name]).setVolume(percent(event.value * world.sound_volume()));
            effects_.back().play();
        }
        music_.setVolume(percent(world.music_volume()));
        if (world.music().empty()) {
            music_.resetBuffer();
        } else if (music_.getBuffer() != &buffers_[world.music()]) {
            music_.setBuffer(buffers_[world.music()]);
            music_.play();
        }
    }

private:
    static float percent(Number gain) { return 100 * static_cast<float>(gain.to_double()); }

    std::map<std::string_view, sf::SoundBuffer> buffers_;
    std::list<sf::Sound> effects_;
    sf::Sound music_;
};

}  // namespace

int main(int argc, char** argv) {
    if (argc != 2) return 2;
    const Content content = open_game(argv[1]).or_exit();
    World world(content);

    const auto [width, height] = content.size();
    sf::RenderWindow window(sf::VideoMode(3 * width, 3 * height), content.name());
    window.setView(sf::View(sf::FloatRect(sf::IntRect(0, 0, width, height))));
    window.setFramerateLimit(120);
    const std::vector<sf::Texture> textures = textures_of(content.atlas());

    Speakers speakers(content);

    Input input;
    DrawList list;
    sf::Clock clock;
    for (float ticks_due = 0; window.isOpen();) {
        for (sf::Event event; window.pollEvent(event);) {
            if (event.type == sf::Event::Closed) window.close();
            if (event.type != sf::Event::KeyPressed) continue;
            if (event.key.code == sf::Keyboard::F5) print(save_game(world, "own_loop.save").problems());
            if (event.key.code == sf::Keyboard::F9) print(load_game(world, "own_loop.save", world.kept()).problems());
        }
        read_keys(input.players[0]);
        ticks_due += std::min(clock.restart().asSeconds(), 0.25F) * ticks_per_second;
        while (ticks_due >= 1) {
            world.step(input);
            speakers.update(world);
            input.next_tick();
            ticks_due -= 1;
        }
        build_draw_list(world, {.between = ticks_due}, list);
        draw(list, content.atlas(), textures, window);
        window.display();
    }
}
