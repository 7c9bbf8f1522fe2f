#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/error.h"
#include "base/named_enum.h"

namespace softsensor {

/// A value in a YAML file. Reading is strict: the first wrong value or unknown key becomes an error with its line,
/// which `finish` returns. After an error, reads give empty values, so a reader needs no checks of its own.
class YamlValue {
public:
    /// `file` names the text in errors.
    static Result<YamlValue> parse(const std::string& file, const std::string& text);

    bool exists() const;
    bool isMap() const;
    /// The value under a key, which need not exist. Marks the key as known.
    YamlValue operator[](const std::string& key) const;
    /// Like operator[], but a missing key is an error.
    YamlValue require(const std::string& key) const;
    /// The items of a list. A single value counts as a list of one, and a missing value as an empty list.
    std::vector<YamlValue> items() const;

    /// Each `read` leaves its target as it is if the value does not exist.
    void read(std::string& target) const;
    void read(bool& target) const;
    void read(int& target) const;
    void read(std::uint64_t& target) const;
    void read(double& target) const;

    template <NamedEnum E>
    void read(E& target) const {
        std::string name = nameOf(target);
        read(name);
        if (const Result<E> value = parseName<E>(name)) {
            target = *value;
        } else {
            reject(value.error().cause, value.error().remedy);
        }
    }

    template <typename T>
    void read(std::optional<T>& target) const {
        if (exists()) {
            read(target.emplace());
        }
    }

    template <typename T>
    void read(std::vector<T>& target) const {
        if (exists()) {
            target.clear();
        }
        for (const YamlValue& item : items()) {
            item.read(target.emplace_back());
        }
    }

    /// Records an error at this value's line.
    void reject(std::string cause, std::string remedy) const;
    /// The first error in the whole file, a key that nobody asked for included.
    Result<void> finish() const;

private:
    struct Document;
    struct Place;
    YamlValue(std::shared_ptr<Document> document, std::shared_ptr<Place> place);
    template <typename T>
    void readNumber(T& target, const char* expected) const;

    std::shared_ptr<Document> document_;
    std::shared_ptr<Place> place_;
};

}  // namespace softsensor
