-- One row to start from.
CREATE TABLE notes (id INT PRIMARY KEY);
INSERT INTO notes VALUES (1);
