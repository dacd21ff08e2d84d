package io.mzmysql.sql.function;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.MySqlType.Kind;
import io.mzmysql.replication.types.text.CharacterSet;
import io.mzmysql.replication.types.text.Collation;
import io.mzmysql.sql.expr.Call;
import io.mzmysql.sql.expr.Coercibility;
import io.mzmysql.sql.expr.Collations;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Literal;
import io.mzmysql.sql.expr.SessionContext;
import io.mzmysql.sql.expr.SqlError;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Functions about the session, and about the type of an expression. */
final class InformationFunctions {
  private static final int NAME_LENGTH = 64;
  private static final int ACCOUNT_LENGTH = 288;

  private static final long SLEEP_STEP_NANOS = 1_000_000;

  private InformationFunctions() {}

  static void register(Registry registry) {
    registry.add(
        "DATABASE SCHEMA", 0, a -> ofSession(a.nullable(), NAME_LENGTH, SessionContext::database));
    registry.add(
        "USER SESSION_USER SYSTEM_USER",
        0,
        a -> ofSession(a.nullable(), ACCOUNT_LENGTH, SessionContext::user));
    registry.add(
        "CURRENT_USER", 0, a -> ofSession(a.nullable(), ACCOUNT_LENGTH, SessionContext::account));
    registry.add("VERSION", 0, a -> ofSession(a, NAME_LENGTH, SessionContext::version));
    registry.add(
        "CONNECTION_ID",
        0,
        a -> a.returns(MySqlType.BIGINT_UNSIGNED, v -> v.frame().session().connectionId()));
    registry.add(
        "FOUND_ROWS", 0, a -> a.returns(MySqlType.BIGINT, v -> v.frame().session().foundRows()));
    // A connection to the mirror has inserted nothing.
    registry.add("LAST_INSERT_ID", 0, a -> Literal.of(0L, MySqlType.BIGINT_UNSIGNED));
    registry.add(
        "SLEEP",
        1,
        a ->
            a.real()
                .seesNulls()
                .unrepeatable()
                .nullable(false)
                .returns(MySqlType.BIGINT, InformationFunctions::sleep));
    registry.add("CHARSET", 1, a -> name(collation(a.get(0)).characterSet().sqlName()));
    registry.add("COLLATION", 1, a -> name(collation(a.get(0)).name()));
    registry.add(
        "COERCIBILITY",
        1,
        a -> {
          Collations.requireSameRank(a.get(0), a.settings());
          return Literal.of(a.get(0).coercibility().number());
        });
  }

  private static Expression ofSession(
      Arguments a, int length, Function<SessionContext, @Nullable String> read) {
    return a.coercibility(Coercibility.SYSCONST)
        .returns(
            MySqlType.varchar(length, Collation.UTF8MB3_GENERAL_CI),
            v -> read.apply(v.frame().session()));
  }

  private static Long sleep(Values v) {
    if (v.get(0) == null || v.real(0) < 0) {
      throw SqlError.wrongArguments("sleep");
    }
    long start = System.nanoTime();
    while ((System.nanoTime() - start) / 1e9 < v.real(0)) {
      v.frame().execution().checkCancelled();
      if (Thread.currentThread().isInterrupted()) {
        throw SqlError.interrupted();
      }
      LockSupport.parkNanos(SLEEP_STEP_NANOS);
    }
    return 0L;
  }

  private static Collation collation(Expression operand) {
    if (operand.type().isTemporal()
        && operand instanceof Call call
        && call.name().equals("COALESCE")) {
      return CharacterSet.LATIN1.defaultCollation();
    }
    boolean jsonColumn =
        operand.type().kind() == Kind.JSON && operand.children().isEmpty() && !operand.constant();
    return jsonColumn ? Collation.BINARY : operand.type().collation();
  }

  private static Literal name(String name) {
    return Literal.of(name, MySqlType.varchar(NAME_LENGTH, Collation.UTF8MB3_GENERAL_CI));
  }
}
