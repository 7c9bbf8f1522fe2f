#pragma once
// Views of the report's values. A right click on a chart or a table offers to save it.

#include <QFrame>
#include <QTableView>

#include "charts/chart_view.h"
#include "session/change_detector.h"
#include "session/session.h"
#include "session/table_model.h"

namespace softsensor {

ChartView* chartView(Session& session, const QString& name);

class TableView : public QTableView {
public:
    /// With `onChoose`, the user can select a row that has an id.
    TableView(Session& session, const QString& name, std::function<void(std::int64_t)> onChoose = {});

    void setTable(TextTable table);
    /// Does not call `onChoose`.
    void mark(std::optional<std::int64_t> id);
    std::optional<std::int64_t> idAt(const QModelIndex& index) const { return model_.idAt(index.row()); }

private:
    void resizeEvent(QResizeEvent* event) override;
    void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override;
    void fitColumns();

    TableModel model_;
    std::function<void(std::int64_t)> onChoose_;
    std::optional<std::int64_t> marked_;
    std::vector<int> roomyWidths_;
    std::vector<int> tightWidths_;  // With each title on two lines.
    bool isMarking_ = false;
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

/// Headline numbers, side by side. Hidden while there are none.
class KeyFigureStrip : public QFrame {
public:
    explicit KeyFigureStrip(const QString& name);
    void setFigures(const std::vector<KeyFigure>& figures);

private:
    QStringList shown_;
};

}  // namespace softsensor
