#include "pages/forecast_label.h"

#include "pages/widgets.h"

namespace softsensor {

ForecastLabel::ForecastLabel(const QString& name) {
    setObjectName(name);
    setProperty("role", "forecast");
    setTextFormat(Qt::PlainText);
    setWordWrap(true);
    setMinimumWidth(1);
    hide();
}

void ForecastLabel::follow(std::function<Result<Forecast>()> work) {
    forecaster_.run(std::move(work), [this](const Result<Forecast>& forecast) {
        QStringList lines{forecast ? qt(forecast->subject) : qt(forecast.error())};
        for (const std::string& line : describeForecast(forecast.value_or(Forecast{}))) {
            lines.append(qt(line));
        }
        setText(lines.join('\n'));
        show();
    });
}

void ForecastLabel::showNothing() {
    forecaster_.drop();
    hide();
}

}  // namespace softsensor
