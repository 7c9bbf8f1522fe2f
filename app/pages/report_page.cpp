#include <QCache>
#include <QPaintEvent>
#include <QPainter>
#include <QScrollArea>

#include "pages/dialogs.h"
#include "pages/page.h"
#include "pdf/paged_document.h"
#include "report/wording.h"
#include "workflow/reporting.h"

namespace softsensor {
namespace {

using Pages = std::shared_ptr<const PagedDocument>;

Result<Pages> layOutReport(const std::shared_ptr<Project>& project) {
    return std::make_shared<const PagedDocument>(TRY(composeReport(*project)));
}

/// The pages of the PDF, one below the other. Each is drawn when it first comes into view.
class Preview : public QWidget {
public:
    void setPages(Pages pages) {
        pages_ = std::move(pages);
        drawn_.clear();
        setMinimumSize(kSize.width() + 2, pages_ ? pages_->pageCount() * kPitch : 0);
        update();
    }

private:
    static constexpr QSize kSize = PagedDocument::kPagePixels;
    static constexpr int kPitch = kSize.height() + kCardSpacing;

    void paintEvent(QPaintEvent* event) override {
        QPainter painter(this);
        painter.setPen(Colours::current().border);
        for (int page = 0; pages_ && page < pages_->pageCount(); ++page) {
            const QRect area(QPoint((width() - kSize.width()) / 2, page * kPitch), kSize);
            if (event->rect().intersects(area)) {
                painter.drawImage(area, imageOf(page));
                painter.drawRect(area.adjusted(0, 0, -1, -1));
            }
        }
    }

    const QImage& imageOf(int page) {
        if (!drawn_.contains(page)) {
            auto* image = new QImage(kSize * devicePixelRatio(), QImage::Format_ARGB32_Premultiplied);
            image->setDevicePixelRatio(devicePixelRatio());
            image->fill(Colours::light().surface);
            Canvas canvas(*image);
            pages_->paintPage(canvas, page);
            drawn_.insert(page, image);
        }
        return *drawn_.object(page);
    }

    Pages pages_;
    QCache<int, QImage> drawn_{6};
};

class ReportPage : public Page {
public:
    explicit ReportPage(Session& session) : Page(session, Needs::AnyModel) {
        state_->setObjectName("reportState");
        QFrame* exports = card(
            column({label("Export", "heading"), state_,
                    button(
                        "exportPdf", "PDF report…", {}, [this] { askToExport("pdf"); }, "primary"),
                    paragraph("These pages, with sharp charts and text that can be searched.", "small"),
                    button("exportCsv", "CSV table…", {}, [this] { askToExport("csv"); }),
                    paragraph("A row for each model and circuit, for a spreadsheet.", "small"),
                    button("exportAll", "Everything…", {}, [this] { askToExportEverything(this, session_); }),
                    paragraph("Both of these, and a folder for each circuit with its VHDL and any bitstream.", "small"),
                    Part::gap()}));
        exports->setFixedWidth(250);
        setContent(row({exports, {scrolling(preview_), 1}}, kCardSpacing));
    }

private:
    void refresh() override {
        // While results stream in, each report would be stale before it was ready. So the one in hand is finished
        // first.
        if (composer_.isBusy() || !shown_.sees(session_.contents())) {
            return;
        }
        if (project_.sees(session_.project())) {
            preview_->setPages({});
            state_->setText("Preparing the preview…");
        }
        composer_.run(std::bind_front(layOutReport, session_.project()), [this](const Result<Pages>& pages) {
            preview_->setPages(pages.value_or(nullptr));
            state_->setText(pages ? qt(counted((*pages)->pageCount(), "page")) + " of A4." : qt(pages.error()));
            if (isVisible()) {
                refresh();
            }
        });
    }

    void askToExport(const QString& ending) {
        askWhereToSave(this, "Export the report", qt(session_.project()->path().stem()) + '.' + ending,
                       std::bind_front(actions::exportReport, std::ref(session_)));
    }

    ChangeDetector<std::shared_ptr<const ProjectContents>> shown_;
    ChangeDetector<std::shared_ptr<Project>> project_;
    QLabel* state_ = paragraph({}, "muted");
    Preview* preview_ = new Preview;
    LatestTask composer_;
};

}  // namespace

void askToExportEverything(QWidget* parent, Session& session) {
    askForFolder(parent, "Choose where to put the report and the circuits",
                 std::bind_front(actions::exportEverything, std::ref(session)));
}

Page* makeReportPage(Session& session) {
    return new ReportPage(session);
}

}  // namespace softsensor
