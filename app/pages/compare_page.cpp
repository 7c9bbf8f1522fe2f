#include <QScrollArea>
#include <QTabBar>

#include "pages/block_view.h"
#include "pages/check_list.h"
#include "pages/page.h"
#include "report/data_figures.h"
#include "report/model_figures.h"
#include "workflow/comparing.h"

namespace softsensor {
namespace {

/// A long table would push them out of view.
DocumentBlocks withChartsFirst(DocumentBlocks blocks) {
    std::stable_partition(blocks.begin(), blocks.end(),
                          [](const DocumentBlock& block) { return !std::holds_alternative<TextTable>(block); });
    return blocks;
}

class ComparePage : public Page {
public:
    explicit ComparePage(Session& session) : Page(session, Needs::AnyModel) {
        QFrame* lists = card(column({datasets_, devices_, {models_, 1}}, 10));
        lists->setFixedWidth(248);
        topics_->setObjectName("topics");
        topics_->setExpanding(false);
        topics_->setDrawBase(false);
        for (const char* title :
             {"Side by side", "Data", "Accuracy", "Quantisation", "Resources", "Speed and energy", "The paper"}) {
            topics_->addTab(title);
        }
        connect(topics_, &QTabBar::currentChanged, this, &ComparePage::refresh);
        QScrollArea* area = scrolling(blocks_);
        connect(topics_, &QTabBar::currentChanged, area, [area] { area->ensureVisible(0, 0); });
        setContent(row({lists, {card(column({topics_, {area, 1}})), 1}}, kCardSpacing));
    }

private:
    Selection fillLists() {
        const ProjectContents& contents = *session_.contents();
        CheckList<DatasetId>::Entries datasets;
        for (const DatasetRecord& dataset : contents.datasets) {
            datasets.emplace_back(dataset.id, qt(datasetTitle(dataset.info)));
        }
        datasets_->setEntries(std::move(datasets));
        const std::set<DatasetId> shownDatasets = datasets_->ticked();
        CheckList<ModelId>::Entries models;
        for (const ModelRecord& model : contents.models) {
            if (shownDatasets.contains(model.dataset)) {
                models.emplace_back(
                    model.id,
                    qt(modelName(model) + ", " + describeSettings(model.spec)) +
                        (shownDatasets.size() > 1 ? ", " + qt(contents.dataset(model.dataset)->info.name) : ""));
            }
        }
        models_->setEntries(std::move(models));
        std::map<std::string, QString> devices;
        for (const BuildRecord& build : contents.builds) {
            devices[build.deviceName] = qt(build.deviceName);
        }
        devices_->setEntries({devices.begin(), devices.end()});
        devices_->setHidden(devices.empty());
        datasets_->fitHeight();
        devices_->fitHeight();
        return {shownDatasets, models_->ticked(), devices_->ticked()};
    }

    void refresh() override {
        if (project_.sees(session_.project())) {
            datasets_->forget();
            devices_->forget();
            models_->forget();
        }
        blocks_->markSelectedModel();
        const Selection selection = fillLists();
        const auto topic = static_cast<Topic>(topics_->currentIndex());
        if (shown_.sees(session_.contents(), selection, topic)) {
            comparer_.run([project = session_.project(), contents = session_.contents(), selection,
                           topic] { return compare(*project, *contents, selection, topic); },
                          [this, topic](const Result<DocumentBlocks>& blocks) {
                              blocks_->setBlocks(!blocks ? DocumentBlocks{Paragraph{sentenceOf(blocks.error())}}
                                                 : blocks->empty() ? DocumentBlocks{Paragraph{whatItNeeds(topic)}}
                                                 : topic == Topic::SideBySide ? withChartsFirst(*blocks)
                                                                              : *blocks);
                          });
        }
    }

    ChangeDetector<std::shared_ptr<const ProjectContents>, Selection, Topic> shown_;
    ChangeDetector<std::shared_ptr<Project>> project_;
    CheckList<DatasetId>* datasets_ = new CheckList<DatasetId>("comparedDatasets", "Data sets", [this] { refresh(); });
    CheckList<std::string>* devices_ = new CheckList<std::string>("comparedDevices", "Devices", [this] { refresh(); });
    CheckList<ModelId>* models_ = new CheckList<ModelId>("comparedModels", "Models", [this] { refresh(); });
    QTabBar* topics_ = new QTabBar;
    BlockView* blocks_ = new BlockView(session_, "comparison");
    LatestTask comparer_;
};

}  // namespace

Page* makeComparePage(Session& session) {
    return new ComparePage(session);
}

}  // namespace softsensor
