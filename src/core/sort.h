// A sort with little code, for lists that are short or seldom sorted. Each use of std::sort adds most of a kilobyte to
// a web page's download, and each use of a Shell sort about a tenth of that.
#pragma once

#include <algorithm>
#include <functional>
#include <utility>

#include "core/layer.h"

namespace bestiary::core {

// The gaps shrink by a factor of 2.2, as Gonnet and Baeza-Yates suggest.
template <typename Iterator, typename Less>
void shell_sort(Iterator first, Iterator last, Less less) {
    for (auto gap = last - first; gap > 1;) {
        gap = gap < 11 ? 1 : (gap / 11 * 5) | 1;
        for (Iterator next = first + gap; next != last; ++next) {
            auto item = std::move(*next);
            Iterator hole = next;
            for (; hole - first >= gap && less(item, *(hole - gap)); hole -= gap) *hole = std::move(*(hole - gap));
            *hole = std::move(item);
        }
    }
}

// Keeps equal items in their order. It is an insertion sort, so it is only for short lists.
template <typename Iterator, typename Less>
void compact_stable_sort(Iterator first, Iterator last, Less less) {
    for (Iterator next = first; next != last; ++next) {
        for (Iterator item = next; item != first && less(*item, *(item - 1)); --item) std::iter_swap(item, item - 1);
    }
}

// As with std::sort, equal items end in any order.
template <typename Iterator, typename Less = std::less<>>
void compact_sort(Iterator first, Iterator last, Less less = {}) {
#ifdef BESTIARY_WEB_PLAYER
    shell_sort(first, last, less);
#else
    std::sort(first, last, less);
#endif
}

}  // namespace bestiary::core
