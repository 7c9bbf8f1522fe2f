#include "pages/page.h"

namespace softsensor {
namespace {

class ExplorePage : public Page {
public:
    explicit ExplorePage(Session& session) : Page(session, Needs::Data) { setContent(column({})); }

private:
    void refresh() override {}
};

}  // namespace

Page* makeExplorePage(Session& session) {
    return new ExplorePage(session);
}

}  // namespace softsensor
