#include "editor/commands/value_operations.h"
#include "editor/extension/nested_binding.h"
#include "editor/panels/inspector/field_editors.h"
#include "editor/widgets/number_field.h"

namespace diorama {
namespace {

/// One number, or a vector of them.
class NumbersEditor final : public FieldEditor {
public:
    NumbersEditor(const FieldBinding& bound, std::size_t count) : FieldEditor(bound) {
        for (std::size_t lane = 0; lane < count; ++lane) {
            NumberField* box =
                add(new NumberField(field(), count > 1 ? QChar(field().lanes.at(lane)) : QChar()));
            boxes_.push_back(box);

            if (count > 1) {
                box->setAccessibleName(box->accessibleName() + ' ' + field().lanes.at(lane));
            }

            connect(box, &NumberField::dragged, this,
                    [this, lane](const Formula& formula) { binding().preview(withLane(lane, formula)); });
            connect(box, &NumberField::dragEnded, this, [this] { binding().source.preview({}); });
            connect(box, &NumberField::typed, this, [this, lane, box](const Formula& formula) {
                if (const Result<void> outcome = binding().setEach(withLane(lane, formula)); !outcome) {
                    box->refuse(toQt(outcome.error()));
                }
            });
        }
    }

    void refresh() override {
        const std::vector<Value> shown = lanesOf(binding().entities.back());

        std::vector<bool> mixed(shown.size());
        for (const std::string& entity : binding().compared()) {
            const std::vector<Value> lanes = lanesOf(entity);
            for (std::size_t lane = 0; lane < shown.size(); ++lane) {
                mixed[lane] = mixed[lane] || lanes[lane] != shown[lane];
            }
        }

        for (std::size_t lane = 0; lane < shown.size(); ++lane) {
            if (mixed[lane]) {
                boxes_[lane]->showMixed();
            } else {
                boxes_[lane]->showNumber(shown[lane].isNumber() ? std::optional(shown[lane].number())
                                                                : std::nullopt);
            }
        }
    }

private:
    /// A vector with one wrong number still shows the others, so that mending it loses nothing.
    std::vector<Value> lanesOf(const std::string& entity) const {
        if (boxes_.size() == 1) {
            return {binding().valueOf(entity)};
        }

        const Value written = nestedValueOf(binding(), entity).get();
        const Value vector = written.items().size() == boxes_.size() ? written : binding().valueOf(entity);
        std::vector<Value> lanes(vector.items().begin(), vector.items().end());
        lanes.resize(boxes_.size(), 0);
        return lanes;
    }

    /// The other lanes keep their exact digits, each entity its own.
    ValueFor withLane(std::size_t lane, const Formula& formula) const {
        IdMap<std::size_t> places;
        for (std::size_t index = 0; formula.varies() && index < binding().entities.size(); ++index) {
            places[binding().entities[index]] = index;
        }

        return [this, lane, formula, places = std::move(places)](const std::string& entity) {
            std::vector<Value> lanes = lanesOf(entity);
            const double number =
                formula(lanes[lane].isNumber() ? lanes[lane].number() : field().usual,
                        {formula.varies() ? places.at(entity) : 0, binding().entities.size()});
            lanes[lane] = formula.varies() && field().type == FieldType::Int ? std::round(number) : number;
            return lanes.size() == 1 ? lanes.front() : Value::list(std::move(lanes));
        };
    }

    std::vector<NumberField*> boxes_;
};

} // namespace

FieldEditor* makeNumbersEditor(const FieldBinding& binding) {
    if (binding.field.type == FieldType::Vec2 || binding.field.type == FieldType::Vec3) {
        return new NumbersEditor(binding, binding.field.type == FieldType::Vec2 ? 2 : 3);
    }
    return new NumbersEditor(binding, binding.field.type == FieldType::Vec4 ? 4 : 1);
}

} // namespace diorama
