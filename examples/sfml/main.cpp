// usage: own_loop GAME
// Plays a game with a loop, a window and a renderer of its own, all SFML's. It links no SDL.
#include <SFML/Graphics.hpp>

#include <bestiary/bake.h>
#include <bestiary/draw.h>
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

// One for each page of the atlas, and last a white pixel for quads with no picture.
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

// It leaves out a quad's flash, and the first person's scene.
void draw(const DrawList& list, const Atlas& atlas, const std::vector<sf::Texture>& textures,
          sf::RenderWindow& window) {
    const sf::BlendMode premultiplied(sf::BlendMode::One, sf::BlendMode::OneMinusSrcAlpha);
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
        window.draw(sprite, premultiplied);
    }
}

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

    Input input;
    DrawList list;
    sf::Clock clock;
    for (float owed = 0; window.isOpen();) {
        for (sf::Event event; window.pollEvent(event);) {
            if (event.type == sf::Event::Closed) window.close();
        }
        read_keys(input.players[0]);
        owed += std::min(clock.restart().asSeconds(), 0.25F) * ticks_per_second;
        while (owed >= 1) {
            world.step(input);
            input.next_tick();
            owed -= 1;
        }
        build_draw_list(world, {.between = owed}, list);
        draw(list, content.atlas(), textures, window);
        window.display();
    }
}
