-- title: A table made under a session's default engine has that engine's cascades and rows
-- not on MARIADB: BLACKHOLE is a plugin
-- before
CREATE TABLE p (id INT PRIMARY KEY);
INSERT INTO p VALUES (1), (2);
-- after
SET SESSION default_storage_engine = MyISAM;
CREATE TABLE c (id INT PRIMARY KEY, p INT, FOREIGN KEY (p) REFERENCES p (id) ON DELETE CASCADE);
INSERT INTO c VALUES (1, 1), (2, 2);
SET SESSION default_storage_engine = BLACKHOLE;
CREATE TABLE hole (id INT PRIMARY KEY);
INSERT INTO hole VALUES (1);
DELETE FROM p WHERE id = 1;
