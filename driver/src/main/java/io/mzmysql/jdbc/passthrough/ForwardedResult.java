package io.mzmysql.jdbc.passthrough;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** Connector/J's result, which leads back to the routed statement and writes through the router. */
final class ForwardedResult extends Facade<ResultSet> {
  private final ResultSet result;
  private final Statement owner;
  private final Router router;

  ForwardedResult(ResultSet result, Statement owner, Router router) {
    super(ResultSet.class);
    this.result = result;
    this.owner = owner;
    this.router = router;
  }

  @Override
  @Nullable Object handle(Call call) throws SQLException {
    return switch (call.name()) {
      case "getStatement" -> owner;
      case "insertRow", "updateRow", "deleteRow", "refreshRow" ->
          router.execute(Reading.of(Route.MYSQL), mysql -> call.on(result));
      default -> call.on(result);
    };
  }
}
