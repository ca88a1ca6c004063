// Tests the thread pool that `make_thread_pool` returns.
#include <atomic>
#include <latch>
#include <thread>
#include <vector>

#include <gtest/gtest.h>

#include <bestiary/threads.h>

namespace bestiary::test {
namespace {

TEST(ThreadPool, CountsTheCaller) {
    EXPECT_EQ(make_thread_pool(1)->count(), 1);
    EXPECT_EQ(make_thread_pool(3)->count(), 3);
    EXPECT_GE(make_thread_pool()->count(), 1);
}

TEST(ThreadPool, RunsEveryJobOnce) {
    for (const int threads : {1, 2, 5}) {
        const auto pool = make_thread_pool(threads);
        for (int jobs = 0; jobs < 200; ++jobs) {
            std::vector<int> runs(jobs);
            pool->parallel_for(jobs, [&](int job) { ++runs[job]; });
            ASSERT_EQ(runs, std::vector<int>(jobs, 1));
        }
    }
}

TEST(ThreadPool, RunsJobsAtTheSameTime) {
    std::latch all_started(3);
    make_thread_pool(3)->parallel_for(3, [&](int) { all_started.arrive_and_wait(); });
}

TEST(ThreadPool, AJobMayUseThePool) {
    const auto pool = make_thread_pool(2);
    std::atomic<int> runs = 0;
    pool->parallel_for(4, [&](int) { pool->parallel_for(5, [&](int) { ++runs; }); });
    EXPECT_EQ(runs, 20);
}

TEST(ThreadPool, TwoThreadsMayShareIt) {
    const auto pool = make_thread_pool(2);
    std::atomic<int> runs = 0;
    const auto use = [&] {
        for (int round = 0; round < 200; ++round) pool->parallel_for(3, [&](int) { ++runs; });
    };
    std::thread other(use);
    use();
    other.join();
    EXPECT_EQ(runs, 1200);
}

}  // namespace
}  // namespace bestiary::test
