#pragma once

#include <QTreeWidget>

#include "workflow/data_import.h"

namespace softsensor {

/// A file's columns, to be given roles, names and units.
class ColumnList : public QTreeWidget {
public:
    explicit ColumnList(std::function<void()> onChange);

    /// The user's choices stay for as long as the columns do.
    void showColumnsOf(const Table& table);
    /// Nothing until the user changes a role, so that each file gets its own defaults.
    const std::optional<ColumnRoles>& chosenRoles() const { return chosenRoles_; }
    /// Those of the columns that this table has too.
    SignalLabels labelsFor(const Table& table) const;
    /// Takes a name or a unit that is still being typed.
    void finishEditing() { setCurrentIndex({}); }

private:
    struct Title {
        std::string name;
        std::string unit;
        ColumnKind kind{};

        bool operator==(const Title&) const = default;
    };

    void keyPressEvent(QKeyEvent* event) override;
    void editText(QTreeWidgetItem* item, int field);
    std::vector<std::string> ticked(int role) const;
    void change(QTreeWidgetItem* item, int field);

    std::function<void()> onChange_;
    std::vector<Title> titles_;  // As the file has them.
    std::optional<ColumnRoles> chosenRoles_;
};

}  // namespace softsensor
