// The part of the type checker that compiles operators and conditional values.
#include "language/rules/checker.h"

namespace bestiary::language {

Checker::TypedExpr Checker::operation(const Syntax& tree) {
    const std::string& sign = tree.text;
    if (sign == "not") return emit(Type::flag, ExprOp::logical_not, {expression(tree.children[0], Type::flag)});
    if (tree.children.size() == 1) {
        const TypedExpr value = infer(tree.children[0]);
        if (value.type != Type::point)
            return emit(Type::number, ExprOp::negate, {convert(value, Type::number, tree.children[0]).id});
        return emit(Type::point, ExprOp::subtract_points, {scope_.emit(ExprOp::constant), value.id});
    }
    if (sign == "==") return equality(tree);
    if (sign == "!=") return emit(Type::flag, ExprOp::logical_not, {equality(tree).id});
    if (sign == "+" || sign == "-") return sum(tree);
    if (sign == "*" || sign == "/") return product(tree);

    const Type operands = sign == "and" || sign == "or" ? Type::flag : Type::number;
    const ExprId left = expression(tree.children[0], operands);
    const ExprId right = expression(tree.children[1], operands);
    if (sign == "and") return emit(Type::flag, ExprOp::logical_and, {left, right});
    if (sign == "or") return emit(Type::flag, ExprOp::logical_or, {left, right});
    if (sign == "%") return emit(Type::number, ExprOp::remainder, {left, right});
    // The only ordering operation is `less`, so `a > b` becomes `b < a`, and `a >= b` becomes `not (a < b)`.
    const bool swapped = sign == ">" || sign == "<=";
    const TypedExpr less = emit(Type::flag, ExprOp::less, swapped ? Arguments{right, left} : Arguments{left, right});
    return sign.size() == 1 ? less : emit(Type::flag, ExprOp::logical_not, {less.id});
}

Checker::TypedExpr Checker::equality(const Syntax& tree) {
    const auto is_plain = [&](const Syntax& side) {
        const Word<ExprOp>* known = find_word(expression_words(), side.text);
        return is_bare_word(side) && !variable_named(side) && (known == nullptr || known->needs_arguments()) &&
               named_rule(side) == nullptr;
    };
    // The word `none` and a literal name have no type of their own, so the other operand is compiled first.
    const Syntax& first = tree.children[0];
    const bool needs_hint = is_plain(first) && (first.text == "none" || scope_.symbols.names.find(first.text));
    const Syntax& second = tree.children[needs_hint ? 0 : 1];
    const TypedExpr known = infer(tree.children[needs_hint ? 1 : 0]);
    if (known.type == Type::nothing) return known;
    if (known.type == Type::crowd) return convert(known, Type::creature, tree);
    // `other == bat` is refused, because it would compare `other` with only the oldest bat.
    if (known.type == Type::creature && is_plain(second) && scope_.symbols.groups.find(lower_case(second.text))) {
        return error(second, "\"{0}\" may be many creatures; write .is({0}), or first({0})", second.text);
    }
    if (expr(known.id).op == ExprOp::state && is_plain(second)) refuse_removed_state(second);
    return emit(Type::flag, ExprOp::equal, {known.id, expression(second, known.type, known.choices)});
}

Checker::TypedExpr Checker::sum(const Syntax& tree) {
    const TypedExpr left = infer(tree.children[0]);
    if (left.type == Type::nothing) return left;
    const bool adds = tree.text == "+";
    const Type type = left.type == Type::point || left.type == Type::creature ? Type::point : Type::number;
    const Arguments args{convert(left, type, tree.children[0]).id, expression(tree.children[1], type)};
    if (type == Type::point) return emit(type, adds ? ExprOp::add_points : ExprOp::subtract_points, args);
    return emit(type, adds ? ExprOp::add : ExprOp::subtract, args);
}

Checker::TypedExpr Checker::product(const Syntax& tree) {
    const bool divides = tree.text == "/";
    const TypedExpr left = infer(tree.children[0]), right = infer(tree.children[1]);
    if (left.type == Type::nothing || right.type == Type::nothing) return {};
    const auto number = [&](std::size_t side) {
        return convert(side == 0 ? left : right, Type::number, tree.children[side]).id;
    };
    if (left.type == Type::point)
        return emit(Type::point, divides ? ExprOp::divide_point : ExprOp::multiply_point, {left.id, number(1)});
    if (right.type == Type::point && !divides) return emit(Type::point, ExprOp::multiply_point, {right.id, number(0)});
    return emit(Type::number, divides ? ExprOp::divide : ExprOp::multiply, {number(0), number(1)});
}

// Compiles `a if condition else b`. If any type will do, `b` must have the type of `a`.
Checker::TypedExpr Checker::conditional(const Syntax& tree, Wanted wanted) {
    const TypedExpr first = compile(tree.children[0], wanted);
    const ExprId condition = expression(tree.children[1], Type::flag);
    if (first.type == Type::nothing) return first;
    const TypedExpr second = compile(tree.children[2], wanted.is_hint ? Wanted{first.type, first.choices} : wanted);
    if (second.type == Type::nothing) return second;
    if (first.type == Type::crowd || second.type == Type::crowd)
        return error(tree, R"("if" and "else" cannot choose between groups; write two rules)");
    const bool agree = first.choices == second.choices || expr(second.id).op == ExprOp::constant;
    return {scope_.emit(ExprOp::choose, {condition, first.id, second.id}), first.type, agree ? first.choices : nullptr};
}

}  // namespace bestiary::language
