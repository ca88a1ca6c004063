// Tests the byte reader and writer, and compression.
#include "core/bytes.h"

#include <gtest/gtest.h>

#include "core/compression.h"

namespace bestiary::core {
namespace {

TEST(Bytes, AreReadAsTheyWereWritten) {
    ByteWriter out;
    out.fixed(0x0102, 2);
    out.varint(300);
    out.signed_varint(-2);
    out.text("hi");
    EXPECT_EQ(out.bytes(), "\x02\x01\xac\x02\x03\x02hi");
    out.signed_varint(INT64_MIN);

    ByteReader in{out.bytes()};
    EXPECT_EQ(in.u16(), 0x0102);
    EXPECT_EQ(in.varint(), 300U);
    EXPECT_EQ(in.signed_varint(), -2);
    EXPECT_EQ(in.text(), "hi");
    EXPECT_EQ(in.signed_varint(), INT64_MIN);
    EXPECT_TRUE(in.finished());
}

TEST(Bytes, AfterAReadPastTheEndThereAreOnlyZeros) {
    ByteReader in{"abc"};
    EXPECT_EQ(in.u32(), 0U);
    EXPECT_EQ(in.u8(), 0);
    EXPECT_FALSE(in.finished());
}

TEST(Compression, InflatesOnlyToTheExactSize) {
    const std::string plain(1000, 'a'), compressed = deflate_bytes(plain, Compression::fast);
    std::string out(1001, '\0');
    EXPECT_FALSE(inflate_bytes(compressed, out.data(), 999));
    EXPECT_FALSE(inflate_bytes(compressed, out.data(), 1001));
    ASSERT_TRUE(inflate_bytes(compressed, out.data(), 1000));
    EXPECT_EQ(out.substr(0, 1000), plain);
}

}  // namespace
}  // namespace bestiary::core
