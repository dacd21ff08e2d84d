package io.mzmysql.sql.parse;

import io.mzmysql.sql.parse.Syntax.Call;
import java.util.List;

/** MariaDB's functions that are other spellings of those that MySQL has. */
final class MariaDbCalls {
  private MariaDbCalls() {}

  static Syntax usual(Call call) {
    List<Syntax> given = call.arguments();
    return switch (call.name() + "/" + given.size()) {
      case "NVL/2" -> new Call("IFNULL", given);
      case "NVL2/3" ->
          new Call(
              "IF",
              List.of(Syntax.Operation.of("IS NULL", given.get(0)), given.get(2), given.get(1)));
      case "LENGTHB/1" -> new Call("OCTET_LENGTH", given);
      case "ADD_MONTHS/2" -> new Syntax.KeywordCall("DATE_ADD", "MONTH", given);
      case "LPAD/2", "RPAD/2" ->
          new Call(call.name(), List.of(given.get(0), given.get(1), new Syntax.Text(" ", null)));
      default -> call;
    };
  }
}
