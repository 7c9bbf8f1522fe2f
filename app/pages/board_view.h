#pragma once

#include "pages/figure_views.h"
#include "pages/table_view.h"
#include "pages/widgets.h"
#include "report/board_figures.h"
#include "workflow/hardware.h"

namespace softsensor {

/// Programs a board with a circuit of the selected model, and compares the board's log with our figures.
class BoardView : public QFrame {
public:
    explicit BoardView(Session& session);
    void follow();

private:
    void showResults(const BoardResults& results);
    BuildRequest request() const;
    void askToProgram(const std::optional<std::filesystem::path>& bitstream);
    void askForLogs();

    Session& session_;
    ChangeDetector<std::shared_ptr<const ProjectContents>, std::optional<ModelId>, std::optional<int>,
                   std::optional<BuildId>>
        shown_;
    QList<BuildId> buildIds_;
    std::optional<BuildRecord> build_;

    QComboBox* circuit_;
    QComboBox* programmer_;
    QComboBox* memory_;
    QLineEdit* cable_;
    QPushButton* program_;
    QPushButton* programFile_;
    QPushButton* import_;
    QLabel* whyNot_ = paragraph({}, "warning");
    QLabel* problem_ = paragraph({}, "problem");
    SentenceList* remarks_ = new SentenceList("boardRemarks");
    TableView* table_;
    ChartView* chart_;
    LatestTask reader_;
};

}  // namespace softsensor
