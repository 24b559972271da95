package config

// Mail is how the instance sends e-mail. Without it, it sends none.
type Mail struct {
	SMTP     string `name:"smtp" help:"Mail server, as smtp://USER:PASSWORD@HOST:587 (STARTTLS) or smtps://USER:PASSWORD@HOST:465." placeholder:"URL" secret:""`
	MailFrom string `help:"The address that mail comes from." placeholder:"ADDRESS"`
}
