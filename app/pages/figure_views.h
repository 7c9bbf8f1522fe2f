#pragma once
// Views of the report's values. A right click on a chart offers to save it.

#include <QFrame>

#include "charts/chart_view.h"
#include "session/session.h"

namespace softsensor {

ChartView* chartView(Session& session, const QString& name);

/// Headline numbers, side by side. Hidden while there are none.
class KeyFigureStrip : public QFrame {
public:
    explicit KeyFigureStrip(const QString& name);
    void setFigures(const std::vector<KeyFigure>& figures);

private:
    QStringList shown_;
};

}  // namespace softsensor
