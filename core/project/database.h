#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <string_view>
#include <variant>

#include "base/error.h"

struct sqlite3;
struct sqlite3_stmt;

namespace softsensor {

struct Blob {
    std::string_view bytes;
};

/// Users' text reaches SQL only as one of these.
using SqlArguments = std::initializer_list<std::variant<std::int64_t, std::string_view, Blob>>;

/// Valid only during the call that it is passed to.
class SqlRow {
public:
    explicit SqlRow(sqlite3_stmt* statement) : statement_(statement) {}
    std::int64_t integer(int column) const;
    std::string_view bytes(int column) const;

private:
    sqlite3_stmt* statement_;
};

/// One connection to an SQLite file that exists. Any thread may call it.
class Database {
public:
    using RowVisitor = std::function<Result<void>(const SqlRow&)>;
    enum class Access { Read, Write };

    static Result<std::unique_ptr<Database>> open(const std::filesystem::path& path);
    Database(std::filesystem::path path, sqlite3* connection) : path_(std::move(path)), connection_(connection) {}
    ~Database();

    const std::filesystem::path& path() const { return path_; }

    /// Statements without arguments.
    Result<void> runScript(const std::string& sql);
    Result<void> run(std::string_view sql, SqlArguments arguments, const RowVisitor& visit = {});
    /// The first column of the last row, if there is a row.
    Result<std::optional<std::int64_t>> integer(std::string_view sql, SqlArguments arguments = {});
    Result<std::optional<std::string>> bytes(std::string_view sql, SqlArguments arguments);

    /// Keeps other threads out while `work` runs, and undoes it if it fails. Inside another, it is a part of that.
    Result<void> transaction(Access access, const std::function<Result<void>()>& work);

    static Failure notAProject(const std::filesystem::path& path);
    Failure damaged(const std::string& detail) const;

private:
    Failure lastError() const;

    std::filesystem::path path_;
    sqlite3* connection_;
    std::recursive_mutex mutex_;
};

}  // namespace softsensor
