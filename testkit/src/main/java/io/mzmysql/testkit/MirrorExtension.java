package io.mzmysql.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.sql.DataSource;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.platform.commons.support.AnnotationSupport;

/** Does the work of {@link MirrorTest}. JUnit closes the database with its class's store. */
final class MirrorExtension implements BeforeAllCallback, ParameterResolver {
  @Override
  public void beforeAll(ExtensionContext context) {
    database(context);
  }

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    Class<?> type = parameter.getParameter().getType();
    return type == MirroredDatabase.class || type == DataSource.class;
  }

  @Override
  public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
    MirroredDatabase database = database(context);
    return parameter.getParameter().getType() == DataSource.class ? database.mirror() : database;
  }

  /** The database of the nearest annotated class, which its nested classes share. */
  private static MirroredDatabase database(ExtensionContext context) {
    Optional<MirrorTest> annotation =
        AnnotationSupport.findAnnotation(context.getElement(), MirrorTest.class);
    if (annotation.isEmpty()) {
      return database(context.getParent().orElseThrow());
    }
    return context
        .getStore(Namespace.create(MirrorExtension.class))
        .getOrComputeIfAbsent(
            context.getRequiredTestClass(),
            testClass -> create(annotation.get(), testClass),
            MirroredDatabase.class);
  }

  private static MirroredDatabase create(MirrorTest settings, Class<?> testClass) {
    String url = settings.url().isBlank() ? System.getProperty("mysql.url", "") : settings.url();
    try {
      List<String> scripts = new ArrayList<>();
      for (String name : settings.scripts()) {
        scripts.add(read(name, testClass));
      }
      return MirroredDatabase.create(
          url.isBlank() ? MySqlServer.shared().url("") : url, scripts, List.of(settings.options()));
    } catch (IOException | SQLException e) {
      throw new ExtensionConfigurationException(
          "Cannot set up the database of %s: %s".formatted(testClass.getName(), e.getMessage()), e);
    }
  }

  private static String read(String name, Class<?> testClass) throws IOException {
    try (InputStream script = testClass.getResourceAsStream(name.replaceFirst("^/?", "/"))) {
      if (script == null) {
        throw new IOException(name + " is not on the class path. Put it in src/test/resources.");
      }
      return new String(script.readAllBytes(), UTF_8).replaceFirst("^\uFEFF", "");
    }
  }
}
