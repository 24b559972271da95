package backendtest

import (
	"cmp"
	"net/http"
	"strconv"

	"auditorium/audit/backends"
	"auditorium/models"
)

func (s *Server) openAIImage(e exchange, answer Answer) {
	e.hold(answer)
	images := []object{}
	if answer.Outcome == models.OutcomeRefused {
		e.WriteHeader(http.StatusBadRequest)
		e.json(object{"error": object{
			"message": cmp.Or(answer.Text, "Your request was rejected by the safety system."),
			"type":    "image_generation_user_error", "param": nil, "code": "moderation_blocked",
		}})
		return
	}
	if answer.Outcome != models.OutcomeEmpty {
		images = append(images, object{"b64_json": s.picture, "revised_prompt": answer.Text})
	}
	e.json(object{"created": 1, "data": images})
}

// diffusionImage never refuses, and as stable-diffusion.cpp it says nothing of what it used.
func (s *Server) diffusionImage(e exchange, answer Answer) {
	e.hold(answer)
	images, info := [][]byte{s.picture}, ""
	if answer.Outcome == models.OutcomeEmpty {
		images = nil
	}
	if s.kind == backends.Automatic1111 {
		info = `{"sd_model_name":"` + Model + `","sampler_name":"Euler a","steps":50,"index_of_first_image":0}`
	}
	e.json(object{"images": images, "parameters": object{}, "info": info})
}

func (s *Server) createPrediction(e exchange, answer Answer) {
	s.mu.Lock()
	id := len(s.predictions)
	s.predictions = append(s.predictions, answer)
	s.mu.Unlock()
	e.WriteHeader(http.StatusCreated)
	e.json(object{"id": strconv.Itoa(id), "status": "starting", "output": nil, "error": nil})
}

func (s *Server) showPrediction(e exchange) {
	id, _ := strconv.Atoi(e.raw.PathValue("id"))
	s.mu.Lock()
	answer := s.predictions[id]
	s.mu.Unlock()
	prediction := object{"id": strconv.Itoa(id), "version": "5c7d", "status": "succeeded", "output": []string{s.URL + "/picture.png"}}
	if answer.Outcome == models.OutcomeRefused {
		prediction["status"], prediction["output"], prediction["error"] = "failed", nil, cmp.Or(answer.Text, "NSFW content detected.")
	}
	if answer.Outcome == models.OutcomeEmpty {
		prediction["output"] = []string{}
	}
	if answer.Hold != nil {
		select {
		case <-answer.Hold:
		default:
			prediction["status"], prediction["output"] = "processing", nil
		}
	}
	e.json(prediction)
}
