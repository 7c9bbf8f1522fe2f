#include "base/yaml_reader.h"

#include <charconv>
#include <cmath>
#include <map>
#include <set>

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

namespace softsensor {
namespace {

constexpr std::size_t kMaxTextBytes = 1 << 20;
/// Aliases can make a short text unfold without end.
constexpr std::size_t kMaxValues = 100'000;

FileLine lineAt(const std::string& file, const YAML::Mark& mark) {
    return {file, mark.is_null() ? std::nullopt : std::optional<std::size_t>(mark.line + 1)};
}

}  // namespace

struct YamlValue::Place {
    YAML::Node node;
    std::string key;
    std::map<std::string, std::shared_ptr<Place>> children;  // Those that were asked for.
};

struct YamlValue::Document {
    std::string file;
    std::optional<Error> error;
    std::vector<std::shared_ptr<Place>> maps;
    std::size_t valuesSeen = 0;
};

YamlValue::YamlValue(std::shared_ptr<Document> document, std::shared_ptr<Place> place)
    : document_(std::move(document)), place_(std::move(place)) {}

Result<YamlValue> YamlValue::parse(const std::string& file, const std::string& text) {
    if (text.size() > kMaxTextBytes) {
        return failAt({file}, "the file is larger than 1 MiB", "Check that it is the YAML file that you meant.");
    }
    try {
        return YamlValue(std::make_shared<Document>(Document{file}),
                         std::make_shared<Place>(Place{YAML::Load(text), "the file"}));
    } catch (const YAML::Exception& problem) {
        return failAt(lineAt(file, problem.mark), fmt::format("this is not valid YAML ({})", problem.msg),
                      "Check the indentation, the brackets and the quotes.");
    }
}

bool YamlValue::exists() const {
    return !document_->error && !place_->node.IsNull();
}

bool YamlValue::isMap() const {
    return place_->node.IsMap();
}

YamlValue YamlValue::operator[](const std::string& key) const {
    if (exists() && !isMap()) {
        reject(place_->key + " is not a set of keys", fmt::format("Write lines such as '{}: value'.", key));
    }
    if (exists() && place_->children.empty()) {
        document_->maps.push_back(place_);
    }
    std::shared_ptr<Place>& child = place_->children[key];
    if (!child) {
        const YAML::Node& map = place_->node;
        child = std::make_shared<Place>(Place{exists() && map[key] ? map[key] : YAML::Node(), "'" + key + "'"});
    }
    return {document_, child};
}

YamlValue YamlValue::require(const std::string& key) const {
    YamlValue value = (*this)[key];
    if (!value.exists()) {
        reject(fmt::format("the key '{}' is missing", key), "Add it.");
    }
    return value;
}

std::vector<YamlValue> YamlValue::items() const {
    if (!exists() || !place_->node.IsSequence()) {
        return exists() ? std::vector{*this} : std::vector<YamlValue>();
    }
    if ((document_->valuesSeen += place_->node.size()) > kMaxValues) {
        reject(fmt::format("the file unfolds to more than {} values", kMaxValues), "Shorten its lists.");
        return {};
    }
    std::vector<YamlValue> values;
    for (const YAML::Node& item : std::as_const(place_->node)) {
        if (item.IsNull()) {
            reject(place_->key + " has an empty item", "Remove it, or put its text in quotes.");
        }
        values.push_back({document_, std::make_shared<Place>(Place{item, place_->key})});
    }
    return values;
}

void YamlValue::read(std::string& target) const {
    if (exists() && !YAML::convert<std::string>::decode(place_->node, target)) {
        reject(place_->key + " takes a single value", "Remove the list or the keys below it.");
    }
}

void YamlValue::read(bool& target) const {
    if (exists() && !YAML::convert<bool>::decode(place_->node, target)) {
        reject(place_->key + " is neither true nor false", "Write one of these.");
    }
}

template <typename T>
void YamlValue::readNumber(T& target, const char* expected) const {
    std::string text;
    read(text);
    // yaml-cpp would read 010 as octal, and follows the global locale.
    const auto [end, status] = std::from_chars(text.data(), text.data() + text.size(), target);
    if (exists() && (status != std::errc{} || end != text.data() + text.size() || !std::isfinite(target))) {
        reject(fmt::format("{} holds '{}', which is not {}", place_->key, text, expected),
               "Correct it. A list goes in square brackets: [4, 5].");
    }
}

void YamlValue::read(int& target) const {
    readNumber(target, "a whole number");
}

void YamlValue::read(std::uint64_t& target) const {
    readNumber(target, "a whole number from 0 up");
}

void YamlValue::read(double& target) const {
    readNumber(target, "a number");
}

void YamlValue::reject(std::string cause, std::string remedy) const {
    if (!document_->error) {
        document_->error = Error{lineAt(document_->file, place_->node.Mark()), std::move(cause), std::move(remedy)};
    }
}

Result<void> YamlValue::finish() const {
    if (document_->error) {
        return Failure(*document_->error);
    }
    for (const std::shared_ptr<Place>& map : document_->maps) {
        std::set<std::string> unseen;
        for (const auto& child : map->children) {
            unseen.insert(child.first);
        }
        const std::string remedy = fmt::format("The keys here are: {}.", fmt::join(unseen, ", "));
        for (const auto& entry : std::as_const(map->node)) {
            if (const std::string& key = entry.first.Scalar(); unseen.erase(key) == 0) {
                return failAt(
                    lineAt(document_->file, entry.first.Mark()),
                    fmt::format("the key '{}' is {}", key, map->children.contains(key) ? "repeated" : "not known"),
                    remedy);
            }
        }
    }
    return {};
}

}  // namespace softsensor
