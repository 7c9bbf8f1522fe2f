#include "pages/column_list.h"

#include <QHeaderView>
#include <QKeyEvent>

#include "session/text.h"

namespace softsensor {
namespace {

enum Field { kName, kUnit, kInput, kTarget, kKind };

}  // namespace

ColumnList::ColumnList(std::function<void()> onChange) : onChange_(std::move(onChange)) {
    setObjectName("columnRoles");
    setHeaderLabels({"Name", "Unit", "Input", "Target", "Holds"});
    headerItem()->setToolTip(kInput, "A sensor that the circuit will read.");
    headerItem()->setToolTip(kTarget, "What the circuit will estimate.");
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setSelectionBehavior(SelectItems);
    setEditTriggers(NoEditTriggers);  // They would also edit the cells of the roles.
    header()->setStretchLastSection(false);
    header()->setDefaultSectionSize(66);
    header()->resizeSection(kUnit, 100);
    header()->setSectionResizeMode(kName, QHeaderView::Stretch);
    connect(this, &QTreeWidget::itemChanged, this, &ColumnList::change);
    connect(this, &QTreeWidget::itemClicked, this, &ColumnList::editText);
}

void ColumnList::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter || event->key() == Qt::Key_F2) {
        editText(currentItem(), currentColumn());  // Enter would otherwise go on to the dialog, and import.
    } else {
        QTreeWidget::keyPressEvent(event);
    }
}

void ColumnList::editText(QTreeWidgetItem* item, int field) {
    if (item != nullptr && field <= kUnit && item->flags().testFlag(Qt::ItemIsEditable) && state() != EditingState) {
        editItem(item, field);
    }
}

void ColumnList::showColumnsOf(const Table& table) {
    std::vector<Title> titles;
    for (const Column& column : table.columns) {
        titles.push_back({column.name, column.unit, column.kind});
    }
    if (std::exchange(titles_, titles) == titles) {
        return;
    }
    chosenRoles_.reset();
    clear();
    const ColumnRoles roles = defaultRoles(table).value_or(ColumnRoles());
    for (const Title& title : titles) {
        auto* item = new QTreeWidgetItem({qt(title.name), qt(title.unit), {}, {}, qt(nameOf(title.kind))});
        if (title.kind == ColumnKind::Number) {
            item->setFlags(item->flags() | Qt::ItemIsEditable);
            item->setCheckState(kInput, std::ranges::count(roles.inputs, title.name) > 0 ? Qt::Checked : Qt::Unchecked);
            item->setCheckState(kTarget,
                                std::ranges::count(roles.targets, title.name) > 0 ? Qt::Checked : Qt::Unchecked);
        }
        addTopLevelItem(item);
        if (item->checkState(kTarget) == Qt::Checked) {
            scrollToItem(item);
        }
    }
}

SignalLabels ColumnList::labelsFor(const Table& table) const {
    SignalLabels labels;
    for (int index = 0; index < topLevelItemCount(); ++index) {
        const Title& title = titles_[index];
        const auto addIfEdited = [&](Field field, const std::string& inFile, std::vector<std::string>& edits) {
            if (const std::string typed = topLevelItem(index)->text(field).toStdString();
                typed != inFile && columnNamed(table, title.name)) {
                edits.push_back(title.name + "=" + typed);
            }
        };
        addIfEdited(kName, title.name, labels.names);
        addIfEdited(kUnit, title.unit, labels.units);
    }
    return labels;
}

std::vector<std::string> ColumnList::ticked(int role) const {
    std::vector<std::string> names;
    for (int index = 0; index < topLevelItemCount(); ++index) {
        if (topLevelItem(index)->checkState(role) == Qt::Checked) {
            names.push_back(titles_[index].name);
        }
    }
    return names;
}

void ColumnList::change(QTreeWidgetItem* item, int field) {
    if (field == kInput || field == kTarget) {
        if (item->checkState(field) == Qt::Checked) {
            item->setCheckState(field == kInput ? kTarget : kInput, Qt::Unchecked);
        }
        chosenRoles_ = {.inputs = ticked(kInput), .targets = ticked(kTarget)};
    }
    onChange_();
}

}  // namespace softsensor
