package io.mzmysql.jdbc.passthrough;

import io.mzmysql.jdbc.MzConnection;
import io.mzmysql.jdbc.connection.MirrorConnection;
import java.sql.CallableStatement;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The connection that an application holds with {@code passthrough=true}. */
public final class RoutedConnection extends Facade<MzConnection> {
  private final MirrorConnection mirror;
  private final Router router;

  private RoutedConnection(MirrorConnection mirror) throws SQLException {
    super(MzConnection.class);
    this.mirror = mirror;
    router = new Router(mirror);
  }

  /** Takes over a new connection to a mirror. MySQL's is opened when a statement needs it. */
  public static MzConnection over(MirrorConnection mirror) throws SQLException {
    return new RoutedConnection(mirror).self();
  }

  @Override
  @Nullable Object handle(Call call) throws SQLException {
    return switch (call.name()) {
      case "createStatement" -> statement(Statement.class, call);
      case "prepareStatement" -> statement(PreparedStatement.class, call);
      case "prepareCall" -> statement(CallableStatement.class, call);
      case "setAutoCommit", "setReadOnly", "setTransactionIsolation" -> {
        router.setMode(call);
        yield null;
      }
      case "commit", "rollback" ->
          call.arguments().length == 0 ? end(call) : onMysql(Route.MYSQL, call);
      case "setSavepoint", "releaseSavepoint" -> onMysql(Route.MYSQL, call);
      case "setCatalog" -> changesNothing(call) ? null : onMysql(Route.SESSION, call);
      case "getCatalog" -> call.on(router.opened() == null ? mirror : router.mysql());
      case "getMetaData" -> new RoutedMetaData(self(), router).self();
      case "createSQLXML" -> call.on(router.mysql());
      case "isValid" -> call.on(mirror, Boolean.class) && isMysqlValid(call);
      case "close", "abort", "setNetworkTimeout" -> onBoth(call);
      default -> call.on(mirror);
    };
  }

  private Statement statement(Class<? extends Statement> type, Call creation) throws SQLException {
    return new RoutedStatement(type, self(), router, creation).self();
  }

  /** Pools set the catalog of each new connection, which is no reason to connect to MySQL. */
  private boolean changesNothing(Call setCatalog) throws SQLException {
    return router.opened() == null
        && Objects.equals(setCatalog.first(String.class), mirror.getCatalog());
  }

  private @Nullable Object onMysql(Route route, Call call) throws SQLException {
    return router.forward(Reading.of(route), call::on);
  }

  private @Nullable Object end(Call call) throws SQLException {
    if (router.whyHeld() != null) {
      return onMysql(Route.END, call);
    }
    call.on(mirror);
    router.transactionIs(null);
    return null;
  }

  /** A pool's check also keeps MySQL from closing a connection that only reads. */
  private boolean isMysqlValid(Call call) throws SQLException {
    MysqlSide side = router.opened();
    return side == null || (side.isFollowed() && call.on(side.connection(), Boolean.class));
  }

  private @Nullable Object onBoth(Call call) throws SQLException {
    call.on(mirror);
    MysqlSide side = router.opened();
    return side == null ? null : call.on(side.connection());
  }
}
