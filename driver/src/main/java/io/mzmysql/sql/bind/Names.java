package io.mzmysql.sql.bind;

import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.parse.Syntax;
import io.mzmysql.sql.parse.Syntax.Name;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One place to look for a column. */
interface Names {
  Names NONE = (name, clause) -> null;

  /**
   * The column, or null if it is not here.
   *
   * @param clause is named in the error for an ambiguous name
   */
  @Nullable Column find(Name name, String clause);

  /** An aggregate as the query of these columns computes it; null unless it reads only them. */
  default @Nullable Expression aggregate(
      Syntax.Aggregate call, Supplier<List<Expression>> arguments) {
    return null;
  }

  default Names orElse(Names other) {
    return (name, clause) -> {
      Column found = find(name, clause);
      return found != null ? found : other.find(name, clause);
    };
  }
}
