-- title: A trigger's logged writes and the unlogged cascade meet in the same child rows
-- before
CREATE TABLE p (id INT PRIMARY KEY);
CREATE TABLE c (id INT PRIMARY KEY, p INT, n INT, FOREIGN KEY (p) REFERENCES p (id) ON DELETE SET NULL ON UPDATE CASCADE);
CREATE TRIGGER b BEFORE DELETE ON p FOR EACH ROW UPDATE c SET n = n + 1 WHERE p = OLD.id;
CREATE TRIGGER a AFTER UPDATE ON p FOR EACH ROW UPDATE c SET n = n + 10 WHERE p = NEW.id;
INSERT INTO p VALUES (1), (2), (3);
INSERT INTO c VALUES (1, 1, 0), (2, 2, 0), (3, 3, 0);
-- after
UPDATE p SET id = id + 10;
DELETE FROM p WHERE id < 13;
