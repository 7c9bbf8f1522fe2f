#include "project/database.h"

#include <fmt/core.h>
#include <sqlite3.h>

namespace softsensor {
namespace {

constexpr int kLockWaitMilliseconds = 60'000;

struct Binder {
    sqlite3_stmt* statement;
    int index;

    int operator()(std::int64_t value) const { return sqlite3_bind_int64(statement, index, value); }
    int operator()(std::string_view text) const {
        return sqlite3_bind_text64(statement, index, pointerTo(text), text.size(), SQLITE_STATIC, SQLITE_UTF8);
    }
    int operator()(Blob blob) const {
        return sqlite3_bind_blob64(statement, index, pointerTo(blob.bytes), blob.bytes.size(), SQLITE_STATIC);
    }
    /// A null pointer would bind NULL.
    static const char* pointerTo(std::string_view bytes) { return bytes.empty() ? "" : bytes.data(); }
};

}  // namespace

std::int64_t SqlRow::integer(int column) const {
    return sqlite3_column_int64(statement_, column);
}

std::string_view SqlRow::bytes(int column) const {
    const auto* const start = static_cast<const char*>(sqlite3_column_blob(statement_, column));
    return {start, static_cast<std::size_t>(sqlite3_column_bytes(statement_, column))};
}

Result<std::unique_ptr<Database>> Database::open(const std::filesystem::path& path) {
    sqlite3* connection = nullptr;
    // Absolute, so that SQLite never takes the name for a URI or for ":memory:".
    const int status =
        sqlite3_open_v2(std::filesystem::absolute(path).c_str(), &connection, SQLITE_OPEN_READWRITE, nullptr);
    auto database = std::make_unique<Database>(path, connection);
    if (status != SQLITE_OK) {
        return database->lastError();
    }
    sqlite3_busy_timeout(connection, kLockWaitMilliseconds);
    // A project may come from a stranger, so no SQL that is stored in it may run.
    for (const int feature :
         {SQLITE_DBCONFIG_ENABLE_TRIGGER, SQLITE_DBCONFIG_ENABLE_VIEW, SQLITE_DBCONFIG_TRUSTED_SCHEMA}) {
        sqlite3_db_config(connection, feature, 0, nullptr);
    }
    TRY(database->runScript("PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL; PRAGMA cell_size_check = ON"));
    return database;
}

Database::~Database() {
    sqlite3_close(connection_);
}

Failure Database::notAProject(const std::filesystem::path& path) {
    return failAt({path}, "this is not a SoftSensor Studio project", "Choose a .ssproj file.");
}

Failure Database::damaged(const std::string& detail) const {
    return failAt({path_}, fmt::format("the project is damaged ({})", detail), "Restore it from a copy.");
}

Failure Database::lastError() const {
    const std::string detail = sqlite3_errmsg(connection_);
    switch (sqlite3_errcode(connection_)) {
        case SQLITE_NOTADB:
            return notAProject(path_);
        case SQLITE_CANTOPEN:
            return failAt({path_}, "the project cannot be opened", "Check the path and its permissions.");
        case SQLITE_BUSY:
            return failAt({path_}, "another program keeps the project locked", "Close that program, and try again.");
        case SQLITE_FULL:
        case SQLITE_IOERR:
        case SQLITE_READONLY:
            return failAt({path_}, fmt::format("the project cannot be written ({})", detail),
                          "Check the free space and the permissions. What it held before is intact.");
        case SQLITE_NOMEM:
        case SQLITE_TOOBIG:
            return failAt({path_}, fmt::format("a record is too large ({})", detail),
                          "Use less data or a smaller model. The project is intact.");
        case SQLITE_CONSTRAINT:
            return failAt({path_}, "the data set or the model has been removed meanwhile", "Open the project again.");
        default:
            return damaged(detail);
    }
}

Result<void> Database::runScript(const std::string& sql) {
    const std::scoped_lock lock(mutex_);
    if (sqlite3_exec(connection_, sql.c_str(), nullptr, nullptr, nullptr) != SQLITE_OK) {
        return lastError();
    }
    return {};
}

Result<void> Database::run(std::string_view sql, SqlArguments arguments, const RowVisitor& visit) {
    const std::scoped_lock lock(mutex_);
    sqlite3_stmt* statement = nullptr;
    int status = sqlite3_prepare_v2(connection_, sql.data(), static_cast<int>(sql.size()), &statement, nullptr);
    const std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)> owner(statement, &sqlite3_finalize);
    for (int index = 1; const auto& argument : arguments) {
        status = status == SQLITE_OK ? std::visit(Binder{statement, index++}, argument) : status;
    }
    if (status != SQLITE_OK) {
        return lastError();
    }
    while ((status = sqlite3_step(statement)) == SQLITE_ROW) {
        if (Result<void> outcome = visit ? visit(SqlRow(statement)) : Result<void>(); !outcome) {
            outcome.error().where = FileLine{path_};
            return outcome;
        }
    }
    if (status != SQLITE_DONE) {
        return lastError();
    }
    return {};
}

Result<std::optional<std::int64_t>> Database::integer(std::string_view sql, SqlArguments arguments) {
    std::optional<std::int64_t> value;
    TRY(run(sql, arguments, [&](const SqlRow& row) -> Result<void> {
        value = row.integer(0);
        return {};
    }));
    return value;
}

Result<std::optional<std::string>> Database::bytes(std::string_view sql, SqlArguments arguments) {
    std::optional<std::string> value;
    TRY(run(sql, arguments, [&](const SqlRow& row) -> Result<void> {
        value = row.bytes(0);
        return {};
    }));
    return value;
}

Result<void> Database::transaction(Access access, const std::function<Result<void>()>& work) {
    const std::scoped_lock lock(mutex_);
    if (sqlite3_get_autocommit(connection_) == 0) {
        return work();
    }
    TRY(runScript(access == Access::Write ? "BEGIN IMMEDIATE" : "BEGIN"));
    // Also after an exception, or all later changes would join this transaction and be lost. After a commit it does
    // nothing.
    const auto rollBack = [](sqlite3* connection) { sqlite3_exec(connection, "ROLLBACK", nullptr, nullptr, nullptr); };
    const std::unique_ptr<sqlite3, decltype(rollBack)> guard(connection_, rollBack);
    TRY(work());
    return runScript("COMMIT");
}

}  // namespace softsensor
