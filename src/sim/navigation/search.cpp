#include "sim/navigation/search.h"

#include <algorithm>
#include <bit>

#include "sim/collision/pit_map.h"
#include "sim/navigation/fine_grid.h"

namespace bestiary::sim {
namespace {

// The costs of one step. Their ratio is within a hundred-thousandth of √2, and the longest path in the largest level
// still fits in 32 bits.
constexpr std::uint32_t straight_cost = 169;
constexpr std::uint32_t diagonal_cost = 239;
// A step into a cell that is not roomy costs this much more, so that paths keep clear of walls where they can.
constexpr std::uint32_t tight_cost = 64;

// One unit of effort settles one cell, which costs about this many reads of a cell.
constexpr int reads_per_cell = 32;
// Path smoothing tests a straight line of at most this many tiles. It keeps a longer one only where the neighbours'
// lines prove it clear.
constexpr int longest_checked_line = 24;

int sign_of(int value) { return static_cast<int>(value > 0) - static_cast<int>(value < 0); }

// The heuristic of A*: the octile distance.
std::uint32_t octile_distance(Point offset) {
    const auto [less, more] = std::minmax({std::abs(offset.x), std::abs(offset.y)});
    return static_cast<std::uint32_t>(less) * diagonal_cost + static_cast<std::uint32_t>(more - less) * straight_cost;
}

unsigned step_towards(Point offset) {
    constexpr std::array<unsigned, 9> by_signs{5, 6, 7, 4, 0, 0, 3, 2, 1};
    const int index = 3 * (sign_of(offset.y) + 1) + sign_of(offset.x) + 1;
    return by_signs[static_cast<std::size_t>(index)];
}

// Whether all the cell's neighbours are in the field, and in the cell's own page.
bool has_one_page(Point cell, Size field) {
    const auto is_inner = [](int line, int lines) { return ((line + 1) & (Page::side - 1)) > 1 && line + 1 < lines; };
    return is_inner(cell.x, field.width) && is_inner(cell.y, field.height);
}

// A cheap line-of-sight test: a line that runs between the clear lines of two adjacent cells is clear too.
bool sees_by_neighbours(const std::array<FieldCell*, steps.size()>& around, Point offset, unsigned open_steps) {
    const auto sees = [&](Point toward) {
        const unsigned step = step_towards(toward);
        if ((open_steps >> step & 1) == 0) return false;
        const FieldCell& other = *around[step];
        return other.has(FieldCell::settled) && steps[step] + Point{other.via_x, other.via_y} == offset;
    };
    const int excess = std::abs(offset.x) - std::abs(offset.y);
    return sees(offset) && (excess == 0 || sees(excess > 0 ? Point{offset.x, 0} : Point{0, offset.y}));
}

// Returns the direction of an offset, in 1/256 of a turn. Those of short offsets are looked up.
std::uint8_t heading_of(Point offset) {
    constexpr int reach = 32, width = 2 * reach + 1;
    static constexpr auto compute = [](int x, int y) {
        return static_cast<std::uint8_t>((angle_of({x, y}).raw + 128) >> 8);
    };
    static const auto known = [] {
        std::array<std::uint8_t, std::size_t{width} * width> all{};
        for (int i = 0; i < width * width; ++i) all[i] = compute(i % width - reach, i / width - reach);
        return all;
    }();
    return tiles_between(offset, {}) > reach ? compute(offset.x, offset.y)
                                             : known[(offset.y + reach) * width + offset.x + reach];
}

// Takes a bit for each of `steps`. A diagonal step is kept only if both straight steps beside it are there.
unsigned without_cut_corners(unsigned bits) { return bits & (0x55 | ((bits << 1) & (bits >> 1 | bits << 7))); }

// Returns BlockedCells::by_walls for the page at `corner`.
std::array<std::uint64_t, Page::side + max_body_span> blocked_rows(const Simulation& sim, const SearchQuery& query,
                                                                   Point corner, SolidsBlock solids_block) {
    const Size size{Page::side + query.span.width - 1, Page::side + query.span.height - 1},
        level = sim.level().size_in_tiles;
    const CollisionMap terrain(sim, query.passes_solids != 0 ? Through::solids : Through::nothing);
    std::array<std::uint64_t, Page::side + max_body_span> rows{};
    for (int y = 0; y < std::min(size.height, level.height - corner.y); ++y) {
        // Branchless: where the walls are is unpredictable.
        std::uint64_t row = 0;
        const int columns = std::min(size.width, level.width - corner.x);
        for (int x = 0; x < columns; ++x) row |= std::uint64_t{terrain.is_wall(corner.x + x, corner.y + y)} << x;
        for (int x = 0; terrain.has_shapes() && x < columns; ++x)
            row |= std::uint64_t{terrain.has_any_wall(corner.x + x, corner.y + y)} << x;
        rows[y] = row;
    }
    const Fixed tile = sim.game->tile_size;
    const Fixed inset = solids_block == SolidsBlock::covered_tiles ? tile - epsilon : 0;
    terrain.each_solid(
        {tile * corner.x, tile * corner.y, tile * size.width, tile * size.height}, [&](Slot slot, const Box& body) {
            if (!is_obstacle(sim, slot) || sim.creatures.id(slot) == query.target) return;
            const Point first = Point{terrain.line_at(body.x + inset), terrain.line_at(body.y + inset)} - corner;
            const Point last = Point{terrain.line_at(body.right() - inset - epsilon),
                                     terrain.line_at(body.bottom() - inset - epsilon)} -
                               corner;
            for (int y = std::max(first.y, 0); y <= std::min(last.y, size.height - 1); ++y) {
                for (int x = std::max(first.x, 0); x <= std::min(last.x, size.width - 1); ++x)
                    rows[y] |= std::uint64_t{1} << x;
            }
        });
    for (int y = 0; y < Page::side; ++y) {
        for (int below = 1; below < query.span.height; ++below) rows[y] |= rows[y + below];
        for (int beside = 1; beside < query.span.width; ++beside) rows[y] |= rows[y] >> 1;
    }
    return rows;
}

// Calls `block(index)` for each cell of the page at `corner` in which a body could fall into a pit. It returns the work
// that this took, in reads of a cell.
template <typename Block>
int each_cell_over_pit(const Simulation& sim, const SearchQuery& query, Point corner, Block block) {
    constexpr int reads_per_test = 4;
    const PitMap pits(sim);
    int work = 0;
    for (int y = 0; y < Page::side; ++y) {
        const Box first = middles_in(query, corner + Point{0, y}, sim.game->tile_size);
        work += Page::side;
        if (!pits.overlaps({first.x, first.y, first.width * Page::side, first.height})) continue;
        work += Page::side * reads_per_test;
        for (int x = 0; x < Page::side; ++x) {
            if (pits.overlaps(first.moved({first.width * x, 0}))) block(y * Page::side + x);
        }
    }
    return work;
}

}  // namespace

BlockedCells blocked_cells(const Simulation& sim, const SearchQuery& query, Point corner, SolidsBlock solids_block) {
    BlockedCells blocked{blocked_rows(sim, query, corner, solids_block)};
    const auto close = [&](int i) { blocked.by_pits[i / Page::side] |= 1U << i % Page::side; };
    if (query.avoids_pits != 0) blocked.work = each_cell_over_pit(sim, query, corner, close);
    return blocked;
}

void clear_field(DistanceField& field) {
    for (std::uint32_t i = 0; i < field.progress.pages_used; ++i) field.page_of[field.pages[i].block] = 0;
    // Enough pages are kept for a usual search to allocate nothing.
    constexpr std::size_t spare_pages = 64;
    field.pages.resize(std::min(field.pages.size(), spare_pages));
    field.open.clear();
    field.progress = {};
}

Page& Search::prepare_page(Point cell) {
    const std::uint32_t block = field_.block_of(cell);
    if (field_.page_of[block] == 0) {
        if (now_.pages_used == field_.pages.size()) field_.pages.emplace_back();
        field_.pages[now_.pages_used].cells.assign(std::size_t{Page::side} * Page::side, {});
        field_.pages[now_.pages_used].clearances.clear();
        field_.pages[now_.pages_used].terrain = 0;
        field_.page_of[block] = ++now_.pages_used;
    }
    Page& page = field_.pages[field_.page_of[block] - 1];
    page.block = block;
    note_change(cell);
    page.round = now_.round;
    const Point corner{cell.x & -Page::side, cell.y & -Page::side};
    std::array<std::uint64_t, Page::side + max_body_span> rows{};
    if (now_.query.is_fine()) {
        const std::uint64_t terrain = sim_.navigation.counters.terrain;
        if (std::exchange(page.terrain, terrain) != terrain || page.clearances.empty()) {
            work_ += measure_clearances(sim_, now_.query, corner, page);
            if (now_.query.avoids_pits != 0)
                work_ += each_cell_over_pit(sim_, now_.query, corner, [&](int i) { page.clearances[i] = {}; });
        }
        for (std::size_t i = 0; i < page.cells.size(); ++i)
            rows[i / Page::side] |= std::uint64_t{page.clearances[i].exits == 0} << i % Page::side;
    } else {
        const BlockedCells blocked = blocked_cells(sim_, now_.query, corner, solids_block_);
        for (int y = 0; y < Page::side; ++y) rows[y] = blocked.by_walls[y] | blocked.by_pits[y];
        work_ += blocked.work;
    }
    for (std::size_t i = 0; i < page.cells.size(); ++i) {
        FieldCell& one = page.cells[i];
        const bool is_blocked = (rows[i / Page::side] >> i % Page::side & 1) != 0;
        one.cost = UINT32_MAX;
        one.marks = static_cast<std::uint8_t>(is_blocked ? FieldCell::blocked
                                                         : one.marks & ~(FieldCell::blocked | FieldCell::settled));
    }
    work_ += (Page::side + now_.query.span.width) * (Page::side + now_.query.span.height);
    return page;
}

BESTIARY_HOT inline FieldCell& Search::cell_state(Point cell) {
    if (const Point page{cell.x >> Page::side_bits, cell.y >> Page::side_bits}; page != last_page_) {
        const std::uint32_t number = field_.page_of[field_.block_of(cell)];
        const bool is_ready = number != 0 && field_.pages[number - 1].round == now_.round;
        last_cells_ = (is_ready ? field_.pages[number - 1] : prepare_page(cell)).cells.data();
        last_page_ = page;
    }
    return last_cells_[Page::index_of(cell)];
}

inline void Search::note_change(Point cell) {
    if (changed_blocks != nullptr) changed_blocks[field_.block_of(cell)] = 1;
}

// Adds a cell to the open list. The binary heap is written out here because its layout is part of the hashed state, and
// std::push_heap differs between standard libraries.
void Search::offer(Point cell, std::uint32_t cost) {
    // Among equal costs, the cell nearest to the walker goes first. Otherwise the search would flood open ground.
    const std::uint32_t ahead = now_.query.walker == nowhere ? 0 : octile_distance(now_.query.walker - cell);
    const Candidate candidate{std::uint64_t{cost + ahead} << 32 | ahead, cell};
    std::vector<Candidate>& heap = field_.open;
    std::size_t index = heap.size();
    heap.emplace_back();
    for (; index > 0 && candidate.rank < heap[(index - 1) / 2].rank; index = (index - 1) / 2)
        heap[index] = heap[(index - 1) / 2];
    heap[index] = candidate;
}

Candidate Search::take_best() {
    std::vector<Candidate>& heap = field_.open;
    const Candidate best = heap.front(), last = heap.back();
    std::size_t index = 0;
    for (std::size_t child = 1; child + 1 < heap.size(); child = 2 * index + 1) {
        child += heap[child + 1].rank < heap[child].rank ? 1 : 0;
        if (last.rank <= heap[child].rank) break;
        heap[index] = heap[child];
        index = child;
    }
    heap[index] = last;
    heap.pop_back();
    return best;
}

bool Search::is_straight(Point from, Point to) {
    const Point offset = to - from, sign{sign_of(offset.x), sign_of(offset.y)};
    const bool is_flat = std::abs(offset.x) >= std::abs(offset.y);
    const auto [rise, run] = std::minmax({std::abs(offset.x), std::abs(offset.y)});
    if (run == 0) return true;
    if (!field_.holds(from) || !field_.holds(to)) return false;  // A damaged save may hold any cell.
    work_ += 3 * run;
    const bool is_fine = now_.query.is_fine();
    // In each row or column that it crosses, the body covers the cells from where it is one line earlier to where it is
    // one line later.
    const auto over_run = [reciprocal = (std::int64_t{1} << 40) / run + 1](int value) {
        return static_cast<int>(value * reciprocal >> 40);
    };
    for (int along = 0; along <= run; ++along) {
        const int last = std::min(over_run((along + 1) * rise + run - 1), rise);
        for (int aside = over_run(std::max(along - 1, 0) * rise); aside <= last; ++aside) {
            const Point step = is_flat ? Point{along * sign.x, aside * sign.y} : Point{aside * sign.x, along * sign.y};
            if (cell_state(from + step).has(FieldCell::blocked)) return false;
            if (is_fine && field_.clearance_at(from + step).is_roomy == 0) return false;
        }
    }
    return true;
}

// Any-angle smoothing: a cell aims at the cell that the next one on its path aims at, if a straight line leads there.
// Of two equally short paths, it takes the one that aims further.
void Search::smooth(Point cell, FieldCell& here, const Neighbours& around, unsigned open_steps) {
    const unsigned next = here.marks & FieldCell::step_bits;
    Point offset = steps[next];
    if (around[next] == nullptr) return;  // A damaged save may hold any step.
    bool is_direct = around[next]->cost == 0 && around[next]->has(FieldCell::direct);
    int furthest = 1;
    for (const unsigned step : {next, (next + 1) % 8, (next + 7) % 8}) {
        if ((open_steps >> step & 1) == 0) continue;
        const FieldCell& other = *around[step];
        if (!other.has(FieldCell::settled) || other.cost + (step % 2 == 0 ? straight_cost : diagonal_cost) != here.cost)
            continue;
        const Point further = steps[step] + Point{other.via_x, other.via_y};
        const int far = std::max(std::abs(further.x), std::abs(further.y));
        if (far <= furthest || far > INT8_MAX) continue;
        if (!sees_by_neighbours(around, further, open_steps) &&
            (far > longest_checked_line || !is_straight(cell, cell + further)))
            continue;
        offset = further;
        furthest = far;
        is_direct = other.has(FieldCell::direct);
    }
    here.via_x = static_cast<std::int8_t>(offset.x);
    here.via_y = static_cast<std::int8_t>(offset.y);
    here.heading = heading_of(offset);
    here.marks = static_cast<std::uint8_t>(next | FieldCell::leads | (is_direct ? FieldCell::direct : 0));
}

// On a fine grid, two open cells are not always connected. This keeps the steps that the body can really take, and of
// those gives the ones that keep to roomy cells.
void Search::keep_passable(Point cell, unsigned& open_steps, unsigned& roomy_steps) const {
    const Clearance* const in_page = &field_.page_at(cell)->clearances[Page::index_of(cell)];
    const Clearance here = *in_page;
    std::array<unsigned, steps.size()> exits{};
    roomy_steps = 0;
    const auto note = [&](unsigned step, Clearance other) {
        exits[step] = other.exits;
        roomy_steps |= (other.is_roomy != 0 ? 1U : 0U) << step;
    };
    if (has_one_page(cell, now_.size)) {
        BESTIARY_UNROLL_NATIVELY
        for (unsigned step = 0; step < steps.size(); ++step)
            note(step, in_page[steps[step].y * Page::side + steps[step].x]);
    } else {
        for (unsigned step = 0; step < steps.size(); ++step) note(step, field_.clearance_at(cell + steps[step]));
    }
    if (here.is_roomy != 0 && roomy_steps == 0xff) return;
    const auto crosses = [](unsigned from, unsigned to, unsigned side) {
        return (from >> side % 4 & to >> (side + 2) % 4 & 1) != 0;
    };
    for (unsigned side = 0; side < 4; ++side) {
        const unsigned step = 2 * side, diagonal = exits[step + 1];
        if (!crosses(here.exits, exits[step], side)) open_steps &= ~(1U << step);
        if (!crosses(exits[step], diagonal, side + 1) || !crosses(exits[(step + 2) % 8], diagonal, side))
            open_steps &= ~(2U << step);
    }
    open_steps = without_cut_corners(open_steps);
}

void Search::settle(Point cell) {
    FieldCell& here = cell_state(cell);
    if (here.has(FieldCell::settled)) return;
    note_change(cell);
    Neighbours around{};
    unsigned open_steps = 0;
    if (has_one_page(cell, now_.size)) {
#pragma GCC unroll 8
        for (unsigned step = 0; step < steps.size(); ++step) {
            around[step] = &here + (steps[step].y * Page::side + steps[step].x);
            open_steps |= (around[step]->has(FieldCell::blocked) ? 0U : 1U) << step;
        }
    } else {
        for (unsigned step = 0; step < steps.size(); ++step) {
            if (!field_.holds(cell + steps[step])) continue;
            around[step] = &cell_state(cell + steps[step]);
            open_steps |= (around[step]->has(FieldCell::blocked) ? 0U : 1U) << step;
        }
    }
    open_steps = without_cut_corners(open_steps);
    unsigned roomy_steps = 0xff, smooth_steps = open_steps;
    if (now_.query.is_fine()) {
        keep_passable(cell, open_steps, roomy_steps);
        smooth_steps = field_.clearance_at(cell).is_roomy != 0 ? without_cut_corners(open_steps & roomy_steps) : 0;
    }

    // A search for one walker smooths only the path that it finds, afterwards.
    if (here.cost != 0 && now_.query.walker == nowhere) smooth(cell, here, around, smooth_steps);
    here.marks |= FieldCell::settled;
    ++now_.settled;
    work_ += reads_per_cell;
    if (cell == now_.query.walker) now_.stage = DistanceField::Stage::finished;
    const auto cost_by = [cost = here.cost, roomy_steps](unsigned step) {
        return cost + (step % 2 == 0 ? straight_cost : diagonal_cost) + (~roomy_steps >> step & 1) * tight_cost;
    };
    // Branchless: which neighbours gain is unpredictable.
    unsigned gains = 0;
#pragma GCC unroll 8
    for (unsigned step = 0; step < steps.size(); ++step)
        gains |= (around[step] != nullptr && cost_by(step) < around[step]->cost ? 1U : 0U) << step;
    for (gains &= open_steps; gains != 0; gains &= gains - 1) {
        const auto step = static_cast<unsigned>(std::countr_zero(gains));
        const std::uint32_t cost = around[step]->cost = cost_by(step);
        around[step]->marks = static_cast<std::uint8_t>((around[step]->marks & ~FieldCell::step_bits) | (step + 4) % 8);
        offer(cell + steps[step], cost);
    }
}

// Finds where a region that is cut off from the goal should lead. Each call scans one more ring around the goal for the
// nearest open cells that are unsettled. Once no further ring can have nearer ones, the search spreads from those.
void Search::scan_next_ring() {
    const SearchQuery& query = now_.query;
    const Point middle = query.goal - Point{query.span.width / 2, query.span.height / 2};
    const int ring = now_.ring++;
    const auto consider = [&](Point cell) {
        ++work_;
        if (!field_.holds(cell) || (cell_state(cell).marks & (FieldCell::blocked | FieldCell::settled)) != 0) return;
        const auto [x, y] = half_tiles_from_goal(query, cell);
        if (field_.open.empty() || x * x + y * y < now_.nearest) {
            field_.open.clear();
            now_.nearest = x * x + y * y;
        }
        if (x * x + y * y == now_.nearest) field_.open.push_back({0, cell});
    };
    // Scans two opposite sides of the ring, a page at a time. Nearly all their cells are blocked or settled, and a
    // quick look at a page's stretch of them shows that.
    const auto scan_sides = [&](bool are_rows, int first, int last) {
        const int centre = are_rows ? middle.y : middle.x;
        const auto cell_at = [&](int along, int line) { return are_rows ? Point{along, line} : Point{line, along}; };
        const auto is_closed = [&](Point start, int count) {
            if (!field_.holds(start)) return true;
            static_assert(FieldCell::settled == FieldCell::blocked << 1);
            const std::ptrdiff_t step = are_rows ? 1 : Page::side;
            const FieldCell* const cells = &cell_state(start);
            unsigned all = FieldCell::blocked;
            BESTIARY_UNROLL_NATIVELY
            for (std::ptrdiff_t i = 0; i < count; ++i) all &= cells[i * step].marks | cells[i * step].marks >> 1U;
            return all != 0;
        };
        if (centre - ring < 0 && centre + ring >= (are_rows ? now_.size.height : now_.size.width)) return;
        for (int along = std::max(first, 0); along <= last;) {
            const int count = std::min(along | (Page::side - 1), last) + 1 - along, end = along + count;
            if (ring > 0 && is_closed(cell_at(along, centre - ring), count) &&
                is_closed(cell_at(along, centre + ring), count)) {
                work_ += 2 * count;
                along = end;
            }
            for (; along < end; ++along) {
                consider(cell_at(along, centre - ring));
                if (ring > 0) consider(cell_at(along, centre + ring));
            }
        }
    };
    scan_sides(true, middle.x - ring, std::min(middle.x + ring, now_.size.width - 1));
    scan_sides(false, middle.y - ring + 1, std::min(middle.y + ring, now_.size.height) - 1);
    ++work_;
    const bool is_last = ring > std::max(now_.size.width, now_.size.height) + max_body_span;
    if (field_.open.empty()) {
        now_.first_ring = now_.ring;
        if (is_last) now_.stage = DistanceField::Stage::finished;
    } else if (const std::int64_t beyond = 2 * ring + 1; is_last || beyond * beyond > now_.nearest) {
        for (const Candidate& end : field_.open) {
            cell_state(end.cell) = {.cost = 0, .marks = FieldCell::leads | FieldCell::dead_end};
            note_change(end.cell);
        }
        now_.stage = DistanceField::Stage::spreading;
    }
}

// Seeds the search with each open cell that covers the goal, at least `margin` tiles in from that cell's edges.
void Search::seed_goal(Size margin) {
    const SearchQuery& query = now_.query;
    for (int y = margin.height; y < query.span.height - margin.height; ++y) {
        for (int x = margin.width; x < query.span.width - margin.width; ++x) {
            const Point cell = query.goal - Point{x, y};
            if (!is_open(cell)) continue;
            cell_state(cell) = {.cost = 0, .marks = FieldCell::leads | FieldCell::direct};
            offer(cell, 0);
        }
    }
}

// Seeds the search with the goal's cell. If the body cannot get from there to the goal, as when a small target stands
// against a wall, the seeds are the nearest cells from which it can.
void Search::seed_fine_goal() {
    const SearchQuery& query = now_.query;
    const CollisionMap map = path_map(sim_, query);
    for (int ring = 0; ring <= fine_goal_cells && field_.open.empty() && query.goal != nowhere; ++ring) {
        for (int y = -ring; y <= ring; ++y) {
            for (int x = -ring; x <= ring; x += std::abs(y) == ring ? 1 : 2 * ring) {
                const Point cell = query.goal + Point{x, y};
                if (!is_open(cell)) continue;
                const Vec2 anchor = anchor_of(field_, cell);
                work_ += 2 * reads_per_sweep;
                if (!slide_to_goal(sim_, map, query, body_at(query, anchor), query.exact_goal - anchor)) continue;
                cell_state(cell) = {.cost = 0, .marks = FieldCell::leads};
                offer(cell, 0);
            }
        }
    }
}

void Search::begin(const SearchQuery& query) {
    now_ = {.query = query,
            .begun = sim_.globals.clock,
            .stage = DistanceField::Stage::spreading,
            .round = now_.round + 1,
            .pages_used = now_.pages_used,
            .size = field_size(query, sim_.level().size_in_tiles, sim_.game->tile_size)};
    field_.page_of.resize(field_.blocks());
    last_page_ = nowhere;
    field_.open.clear();
    if (query.is_fine()) return seed_fine_goal();
    // A chaser only needs to touch its target, but a body that walks to a point should be centred on it.
    if (!query.target) seed_goal({(query.span.width - 1) / 2, (query.span.height - 1) / 2});
    if (field_.open.empty()) seed_goal({});
}

void Search::begin_at_dead_end(const SearchQuery& query, Point cell) {
    SearchQuery from_nowhere = query;
    from_nowhere.goal = nowhere;
    begin(from_nowhere);
    now_.query = query;
    cell_state(cell) = {.cost = 0, .marks = FieldCell::leads | FieldCell::dead_end};
    offer(cell, 0);
}

int Search::advance(int effort, bool thorough) {
    work_ = 0;
    while (now_.stage != DistanceField::Stage::finished && work_ / reads_per_cell < effort) {
        if (now_.stage == DistanceField::Stage::scanning) {
            scan_next_ring();
        } else if (!field_.open.empty()) {
            settle(take_best().cell);
        } else {
            now_.stage =
                thorough || now_.settled == 0 ? DistanceField::Stage::scanning : DistanceField::Stage::finished;
            now_.ring = now_.first_ring;
        }
    }
    return effort_used();
}

int Search::effort_used() const { return work_ / reads_per_cell; }

}  // namespace bestiary::sim
