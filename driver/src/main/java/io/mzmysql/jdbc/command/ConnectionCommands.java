package io.mzmysql.jdbc.command;

import io.mzmysql.jdbc.declare.DeclarationErrors;
import io.mzmysql.jdbc.declare.Setting;
import io.mzmysql.jdbc.session.Request;
import io.mzmysql.jdbc.url.DeclaredOptions;
import io.mzmysql.replication.lexer.Token;
import io.mzmysql.replication.lexer.Tokens;
import io.mzmysql.replication.settings.Secret;
import io.mzmysql.sql.expr.SqlError;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** CREATE and ALTER of secrets and connections, in Materialize's words. */
final class ConnectionCommands {
  /** The words of each option, and its name in a URL. Longer ones come first. */
  private static final List<Map.Entry<String, String>> OPTIONS =
      List.of(
          Map.entry("HOST", DeclaredOptions.HOST),
          Map.entry("PORT", DeclaredOptions.PORT),
          Map.entry("USER", DeclaredOptions.USER),
          Map.entry("PASSWORD", DeclaredOptions.PASSWORD),
          Map.entry("SSL MODE", "sslMode"),
          Map.entry("SSL CERTIFICATE AUTHORITY", "sslCa" + DeclaredOptions.PEM),
          Map.entry("SSL CERTIFICATE", "sslCert" + DeclaredOptions.PEM),
          Map.entry("SSL KEY", "sslKey" + DeclaredOptions.PEM));

  private final Tokens tokens;
  private final Map<String, Optional<Setting>> options = new HashMap<>();

  private ConnectionCommands(Tokens tokens) {
    this.tokens = tokens;
  }

  static @Nullable Command parse(Tokens tokens) {
    Declaration declaration = new ConnectionCommands(tokens).statement();
    return declaration == null ? null : declaration.command();
  }

  private @Nullable Declaration statement() {
    if (tokens.accept("CREATE", "SECRET")) {
      return secret(true, Declaration.ifNotExists(tokens));
    }
    if (tokens.accept("ALTER", "SECRET")) {
      return secret(false, Declaration.ifExists(tokens));
    }
    if (tokens.accept("VALIDATE", "CONNECTION")) {
      String name = Name.declared(tokens).key();
      return (session, request) -> editor -> editor.alterConnection(name, Map.of(), false, true);
    }
    if (tokens.accept("CREATE", "CONNECTION")) {
      return create();
    }
    return tokens.accept("ALTER", "CONNECTION") ? alter() : null;
  }

  private Declaration secret(boolean create, boolean lenient) {
    String name = Name.declared(tokens).key();
    tokens.expect("AS");
    Function<Request, String> value = secretValue();
    return (session, request) -> {
      var secret = new Secret(value.apply(request));
      return create
          ? editor -> editor.createSecret(name, secret, lenient)
          : editor -> editor.alterSecret(name, secret, lenient);
    };
  }

  /** It never goes to the query engine, which keeps statements and quotes values in its errors. */
  private Function<Request, String> secretValue() {
    if (tokens.at(Token.Kind.PARAMETER)) {
      tokens.next();
      return request -> {
        if (request.arguments().isEmpty()
            || !(request.arguments().get(0).value() instanceof String text)) {
          throw DeclarationErrors.invalid("A secret must be a string.");
        }
        return text;
      };
    }
    String text = tokens.accept("DECODE", "(") ? decoded() : tokens.string();
    return request -> text;
  }

  private String decoded() {
    String encoded = tokens.string().replaceAll("\\s", "");
    tokens.expect(",");
    if (!tokens.string().equalsIgnoreCase("base64")) {
      throw tokens.error("expected 'base64'");
    }
    tokens.expect(")");
    try {
      return new String(Base64.getDecoder().decode(encoded), StandardCharsets.UTF_8);
    } catch (IllegalArgumentException quotesTheSecret) {
      throw DeclarationErrors.invalid("The secret is not valid base64.");
    }
  }

  private Declaration create() {
    boolean ifNotExists = Declaration.ifNotExists(tokens);
    String name = Name.declared(tokens).key();
    tokens.expect("TO");
    if (!tokens.accept("MYSQL")) {
      throw SqlError.unsupported("connections to anything but MYSQL");
    }
    optionList(true);
    Map<String, Setting> given = new HashMap<>();
    options.forEach((option, setting) -> given.put(option, setting.orElseThrow()));
    boolean validate = validate();
    return (session, request) ->
        editor -> editor.createConnection(name, given, ifNotExists, validate);
  }

  private Declaration alter() {
    boolean ifExists = Declaration.ifExists(tokens);
    String name = Name.declared(tokens).key();
    do {
      if (!tokens.acceptAny("SET", "RESET", "DROP")) {
        throw tokens.error("expected SET, RESET or DROP");
      }
      optionList(tokens.previous().is("SET"));
    } while (tokens.accept(","));
    boolean validate = validate();
    return (session, request) ->
        editor -> editor.alterConnection(name, options, ifExists, validate);
  }

  private void optionList(boolean withValues) {
    tokens.expect("(");
    do {
      String option = optionName();
      if (options.put(option, withValues ? Optional.of(setting()) : Optional.empty()) != null) {
        throw tokens.error("the option is given twice");
      }
    } while (tokens.accept(",") && !tokens.at(")"));
    tokens.expect(")");
  }

  private String optionName() {
    for (Map.Entry<String, String> option : OPTIONS) {
      if (tokens.accept(option.getKey().split(" "))) {
        return option.getValue();
      }
    }
    if (tokens.atAny("SSH", "AWS")) {
      throw SqlError.unsupported(
          tokens.peek().keyword()
              + " options of a connection. Give HOST an address that this process reaches");
    }
    throw tokens.error(
        "expected one of "
            + OPTIONS.stream().map(Map.Entry::getKey).collect(Collectors.joining(", ")));
  }

  private Setting setting() {
    tokens.accept("=");
    return tokens.accept("SECRET")
        ? new Setting(Name.declared(tokens).key(), true)
        : Setting.of(Declaration.value(tokens));
  }

  private boolean validate() {
    if (!tokens.accept("WITH")) {
      return true;
    }
    tokens.expect("(", "VALIDATE");
    String value = tokens.at(")") ? "true" : Declaration.value(tokens).toLowerCase(Locale.ROOT);
    if (!List.of("true", "false").contains(value)) {
      throw tokens.error("expected true or false");
    }
    tokens.expect(")");
    return value.equals("true");
  }
}
