#pragma once

#include <QTableView>

#include "session/change_detector.h"
#include "session/session.h"
#include "session/table_model.h"

namespace softsensor {

/// A right click offers to save it.
class TableView : public QTableView {
public:
    /// With `onChoose`, the user can select a row that has an id.
    TableView(Session& session, const QString& name, std::function<void(std::int64_t)> onChoose = {});

    void setTable(TextTable table);
    /// From the next table on, it is as tall as its rows, up to so many. Its cells then wrap if need be.
    void fitHeightTo(int mostRows) { rowsInView_ = mostRows; }
    /// Does not call `onChoose`.
    void mark(std::optional<std::int64_t> id);
    std::optional<std::int64_t> idAt(const QModelIndex& index) const { return model_.idAt(index.row()); }

private:
    struct Fit {
        int titleLines = 1;
        int cellLines = 1;
        std::vector<int> widths;
    };

    int widthOfCells(int column, int lines) const;
    void resizeEvent(QResizeEvent* event) override;
    void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override;
    void fitColumns();

    TableModel model_;
    std::function<void(std::int64_t)> onChoose_;
    std::optional<std::int64_t> marked_;
    std::vector<Fit> fits_;  // From the widest down.
    std::optional<int> rowsInView_;
    bool isMarking_ = false;
    bool isMarkNew_ = false;  // Its row may come, or move, with the next table.
};

/// The models of the selected data set. It shares its selection with the session.
class ModelTableView : public TableView {
public:
    ModelTableView(Session& session, const QString& name);
    void follow(const Session& session);

private:
    ChangeDetector<std::shared_ptr<const ProjectContents>, DatasetId, std::size_t> shown_;
    LatestTask tabulator_;
};

}  // namespace softsensor
