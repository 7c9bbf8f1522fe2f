#pragma once
// nlohmann::json is slow to compile: include this from a codec's source file, never from a header that others use.

#include <optional>
#include <stdexcept>

#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/named_enum.h"

namespace nlohmann {

template <typename T>
struct adl_serializer<std::optional<T>> {
    static void to_json(json& out, const std::optional<T>& value) { out = value ? json(*value) : json(); }
    static void from_json(const json& in, std::optional<T>& value) {
        value = in.is_null() ? std::nullopt : std::optional<T>(in.get<T>());
    }
};

template <softsensor::NamedEnum E>
struct adl_serializer<E> {
    static void to_json(json& out, E value) { out = softsensor::nameOf(value); }
    static void from_json(const json& in, E& value) {
        const auto parsed = softsensor::parseName<E>(in.get<std::string>());
        value = parsed ? *parsed : throw std::invalid_argument(parsed.error().cause);
    }
};

}  // namespace nlohmann

namespace softsensor {

/// CBOR, because it keeps every double exactly, NaN included, and any tool can read it.
template <typename T>
std::string toCbor(const T& value) {
    std::string bytes;
    nlohmann::json::to_cbor(nlohmann::json(value), bytes);
    return bytes;
}

/// Records nest a few levels deep. The parser recurses, so a damaged one could otherwise overflow the stack.
class ShallowRecordReader : public nlohmann::detail::json_sax_dom_parser<nlohmann::json> {
public:
    using json_sax_dom_parser::json_sax_dom_parser;
    bool start_object(std::size_t size) { return descend() && json_sax_dom_parser::start_object(size); }
    bool start_array(std::size_t size) { return descend() && json_sax_dom_parser::start_array(size); }
    bool end_object() { return ascend() && json_sax_dom_parser::end_object(); }
    bool end_array() { return ascend() && json_sax_dom_parser::end_array(); }

private:
    bool descend() { return ++depth_ < 32 ? true : throw std::length_error("it nests too deeply"); }
    bool ascend() { return --depth_ >= 0; }
    int depth_ = 0;
};

/// `what` names the record in the error: "a network".
template <typename T>
Result<T> fromCbor(std::string_view bytes, std::string_view what) {
    try {
        nlohmann::json record;
        ShallowRecordReader reader(record);
        nlohmann::json::sax_parse(bytes, &reader, nlohmann::json::input_format_t::cbor);
        return record.get<T>();
    } catch (const std::exception& problem) {
        return fail(std::string("the record of ").append(what) + " is damaged: " + problem.what(),
                    "Restore the file from a copy.");
    }
}

}  // namespace softsensor
