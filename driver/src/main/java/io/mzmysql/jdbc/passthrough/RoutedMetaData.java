package io.mzmysql.jdbc.passthrough;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** MySQL's metadata, since the application can use all that MySQL has, under this driver's name. */
final class RoutedMetaData extends Facade<DatabaseMetaData> {
  private final Connection owner;
  private final Router router;

  RoutedMetaData(Connection owner, Router router) {
    super(DatabaseMetaData.class);
    this.owner = owner;
    this.router = router;
  }

  @Override
  @Nullable Object handle(Call call) throws SQLException {
    String name = call.name();
    if (name.equals("getConnection")) {
      return owner;
    }
    if (name.startsWith("getDriver") || name.equals("getURL") || name.equals("toString")) {
      return call.on(router.mirror().getMetaData());
    }
    if (call.method().getReturnType() != ResultSet.class) {
      return call.on(router.mysql().getMetaData());
    }
    return router.forward(Reading.of(Route.DESCRIPTION), mysql -> call.on(mysql.getMetaData()));
  }
}
